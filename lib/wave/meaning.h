/* What a signal's name says about it: "tb.dut.oVGA_Red_2" is bit 2 of red, in the family "vga". */
#ifndef VGAKIT_WAVE_MEANING_H
#define VGAKIT_WAVE_MEANING_H

#include "base/text.h"

#include <vgakit/pinout.h>

/* Where a name has words for several roles, as "r_hsync" has, the latest in this list wins. */
enum vgk_role {
    VGK_ROLE_NONE,
    VGK_ROLE_PIXEL, /* "pixel" or "color": packed color or gray, if nothing is better */
    VGK_ROLE_RED,
    VGK_ROLE_GREEN,
    VGK_ROLE_BLUE,
    VGK_ROLE_RGB,
    VGK_ROLE_BGR,
    VGK_ROLE_TINY_TAPEOUT,
    VGK_ROLE_ACTIVE, /* "video_on": a data enable, but often an inner one */
    VGK_ROLE_DE,
    VGK_ROLE_BLANK,
    VGK_ROLE_HSYNC,
    VGK_ROLE_VSYNC,
    VGK_ROLE_CLOCK,
};

enum vgk_trait {
    VGK_TRAIT_NEGATED = 1 << 0, /* "_n" */
    VGK_TRAIT_VIDEO = 1 << 1,   /* "vga", "dvi", "pix" */
    VGK_TRAIT_LINK = 1 << 2,    /* "dvi", "lcd": the data enable travels with the color */
    VGK_TRAIT_LETTER = 1 << 3,  /* the role rests on a lone r, g or b */
    VGK_TRAIT_COUNTER = 1 << 4, /* "hcount", "x": a sign of a design's inside */
    VGK_TRAIT_SPARE = 1 << 5,   /* Tiny Tapeout's uio_out */
};

struct vgk_meaning {
    size_t signal;
    enum vgk_role role;
    unsigned traits;
    int merit;      /* high for an outermost output, low for an input or an inner copy */
    int bit;        /* of a single pin of a color; else -1 */
    int depth;      /* scopes around it */
    uint32_t scope; /* a hash of those */
    uint32_t style; /* a hash of the other words: "o_vga" */
    uint32_t stem;  /* the same without words of direction: "vga"; 0 where none are left */
};

constexpr int VGK_MERIT_PER_SCOPE = 10;

struct vgk_meaning vgk_meaning_of(const struct vgk_signal *signals, size_t index);

/* The same for a column's heading. */
struct vgk_meaning vgk_meaning_of_heading(struct vgk_span heading);

/* The merit of the name alone, wherever it stands. */
static inline int vgk_word_merit(const struct vgk_meaning *meaning) {
    return meaning->merit + VGK_MERIT_PER_SCOPE * meaning->depth;
}

/* Whether it has the words of an input, a switch, an LED or an expected value. */
static inline bool vgk_is_foreign(const struct vgk_meaning *meaning) {
    return vgk_word_merit(meaning) < -20;
}

/* The scopes around a name. */
int vgk_name_depth(const char *name);

/* Whether an enable or a blanking pin lets the picture through at 0. */
bool vgk_enable_is_active_low(const struct vgk_meaning *meaning);

/* The part after the last "." or "/". */
const char *vgk_leaf_name(const char *name);

/* Whether the innermost scope is named like a testbench, whose wires are a design's ports. */
bool vgk_is_in_testbench(const char *name);

#endif
