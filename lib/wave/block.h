/* A piece of a waveform's body. Blocks are parsed apart from each other, on any thread. */
#ifndef VGAKIT_WAVE_BLOCK_H
#define VGAKIT_WAVE_BLOCK_H

#include "base/array.h"
#include "base/text.h"
#include "wave/watch.h"

constexpr uint64_t VGK_NO_TIME = UINT64_MAX;
constexpr uint64_t VGK_MAX_TIME = (uint64_t)INT64_MAX;

/* Line feeds on both sides of a block's text, so that a parser may look past its ends. */
enum { VGK_BLOCK_MARGIN = 64 };

/* A signal's lowest 64 bits from this time on. Bits above its width mean nothing. */
struct vgk_change {
    uint64_t time, value, unknown;
    int slot;
};

struct vgk_block {
    /* For the parser. */
    struct vgk_span text; /* whole lines, or whole samples */
    struct vgk_watch watch;
    bool starts_in_comment;

    /* From the parser. A change's time is VGK_NO_TIME until the block has given one. */
    struct vgk_change *changes;
    size_t count, capacity;
    uint64_t end_time; /* the last time given; or, where rows are the time, their number */
    uint64_t lines;
    bool ends_in_comment;
    bool has_paused;      /* it holds a $dumpoff */
    const char *fault_at; /* the place in the text that the error is about, or nullptr */
    struct vgk_error error;
};

static inline bool vgk_block_add(struct vgk_block *block, struct vgk_change change) {
    if (!VGK_RESERVE(block->changes, block->capacity, block->count + 1, &block->error))
        return false;
    block->changes[block->count++] = change;
    return true;
}

/* Sets the error "'TEXT' is not WHAT" at that text, and returns false. */
bool vgk_block_refuse(struct vgk_block *block, struct vgk_span text, const char *what,
                      const char *hint);

/* Copies the start of a file's text for a message, with "?" for control characters. */
enum { VGK_EXCERPT_BYTES = 48 };
const char *vgk_excerpt(struct vgk_span text, char excerpt[VGK_EXCERPT_BYTES]);

/* The first counts line feeds, and is fast. The second also counts the bare CRs of a table. */
uint64_t vgk_count_lines(struct vgk_span text);
uint64_t vgk_count_line_ends(struct vgk_span text);

/* Binary digits, top bit first, as VCD and VHDL write them. Sets the value and the unknown bits. */
bool vgk_parse_bits(struct vgk_span digits, struct vgk_change *change);

#endif
