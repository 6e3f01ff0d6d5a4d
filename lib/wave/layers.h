/* Streams that turn a packed file into plain bytes. Each is put on top of *top. */
#ifndef VGAKIT_WAVE_LAYERS_H
#define VGAKIT_WAVE_LAYERS_H

#include "wave/stream.h"

enum vgk_packing { VGK_PACKING_GZIP, VGK_PACKING_XZ, VGK_PACKING_ZSTD };

bool vgk_stream_push_unpacker(struct vgk_stream **top, enum vgk_packing packing,
                              struct vgk_error *error);

/* The text that fst2vcd makes of the FST file in *top. */
bool vgk_stream_push_fst(struct vgk_stream **top, struct vgk_error *error);

#endif
