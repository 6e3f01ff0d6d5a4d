/* Members of a zip archive as one stream. Stored and deflated members are read, up to 4 GiB. */
#ifndef VGAKIT_WAVE_ZIP_H
#define VGAKIT_WAVE_ZIP_H

#include "wave/stream.h"

struct vgk_zip_member {
    struct vgk_span name;
    uint32_t offset, packed_bytes, crc;
    unsigned method;
};

struct vgk_zip {
    struct vgk_zip_member *members; /* the files, without folders */
    size_t count;
};

/* Puts the archive in *top on top of it, as a stream that gives nothing until it is told what to
 * play. The result lives as long as that stream. Its members may be put in another order. */
struct vgk_zip *vgk_stream_push_zip(struct vgk_stream **top, struct vgk_error *error);

/* Makes the stream give these members in a row, from their start. */
void vgk_zip_play(struct vgk_stream *stream, size_t first, size_t count);

#endif
