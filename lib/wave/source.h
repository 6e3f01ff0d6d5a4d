/* An open waveform file: its signals, its time base, and the parser of its body. */
#ifndef VGAKIT_WAVE_SOURCE_H
#define VGAKIT_WAVE_SOURCE_H

#include "wave/bits.h"
#include "wave/block.h"
#include "wave/stream.h"

enum {
    VGK_MAX_SIGNALS = 2000000,
    VGK_MAX_SCOPE_DEPTH = 256,
    VGK_MAX_NAME_BYTES = 4096, /* with its scopes */
    VGK_MAX_ALL_NAMES_BYTES = 256 << 20,
    VGK_MAX_HEADER_BYTES = 128 << 20,
    VGK_MAX_LINE_BYTES = 16 << 20,
};

#define VGK_DUMP_LESS_HINT "dump the top level only, as with $dumpvars(1, tb)"

struct vgk_source;

struct vgk_body_format {
    bool (*parse)(const struct vgk_source *source, struct vgk_block *block);
    size_t block_bytes;
    size_t sample_bytes; /* 0 for lines of text */
    bool rows_are_time;
    bool ends_with_line_end; /* in a whole file, whatever wrote it */
};

struct vgk_declaration {
    uint64_t key;
    uint32_t name_offset;
    int width;
};

struct vgk_source {
    struct vgk_stream *stream;
    const char *path; /* for messages */
    uint64_t header_lines;
    struct vgk_body_format body;
    void *layout; /* the format's own facts about the body, in one allocation */

    struct vgk_pins_info info; /* as far as the header tells */
    bool is_capture;           /* by a logic analyzer, on a clock of its own */
    bool rows_are_clocks;      /* by the format, and not only by their steady pace */

    /* Here the width of what cannot be a pin, such as a parameter or a string, is 0. */
    struct vgk_signal *signals;
    struct vgk_declaration *declarations;
    size_t count, signal_capacity, declaration_capacity;
    char *names;
    size_t names_size, names_capacity;
};

/* Reads the header of a file in any format. Close the source even where this fails. */
bool vgk_source_open(struct vgk_source *source, const char *path, struct vgk_error *error);
void vgk_source_close(struct vgk_source *source);

static inline struct vgk_signal_list vgk_source_signals(const struct vgk_source *source) {
    return (struct vgk_signal_list){source->signals, source->count};
}

/* With its name, even while more are being declared. That is valid until the next one is. */
static inline struct vgk_signal vgk_source_signal(const struct vgk_source *source, size_t index) {
    struct vgk_signal signal = source->signals[index];
    signal.name = source->names + source->declarations[index].name_offset;
    return signal;
}

/* For the formats. A range at the name's end, as in "red[3:0]", is taken off. It gives the width
 * where that is negative. */
bool vgk_source_declare(struct vgk_source *source, struct vgk_span name, int width, uint64_t key,
                        bool may_be_pin, struct vgk_error *error);

/* Tells the format by the stream's content, and takes its header off. */
bool vgk_source_read_header(struct vgk_source *source, struct vgk_error *error);

#endif
