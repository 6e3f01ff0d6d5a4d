/* Which bits of which signals are the video pins. A pinout is chosen from names and widths alone,
 * so it serves a design's port list as well as a waveform, and it turns values into pin states. */
#ifndef VGAKIT_PINOUT_H
#define VGAKIT_PINOUT_H

#include <vgakit/pins.h>

VGK_BEGIN_DECLS

/* A port or a variable. "red[5:2]" is {"red", 4, 2}, and "red[1:4]" is {"red", 4, 4, true}. */
struct vgk_signal {
    const char *name; /* with its scopes, if any, and without its range */
    int width;
    int right_index; /* of the least significant bit */
    bool ascending;
};

struct vgk_bit {
    size_t signal; /* an index into the signals */
    int position;  /* 0 is the least significant; below 64 */
};

enum vgk_part {
    VGK_PART_HSYNC,
    VGK_PART_VSYNC,
    VGK_PART_RED,
    VGK_PART_GREEN,
    VGK_PART_BLUE,
    VGK_PART_ENABLE,
    VGK_PART_COUNT
};

/* Top bit first. Of a wider channel only the top 8 bits are kept. An absent part has none. */
struct vgk_part_bits {
    int count;
    struct vgk_bit bits[8];
};

struct vgk_pinout {
    struct vgk_part_bits parts[VGK_PART_COUNT];
    enum vgk_enable enable;
    bool enable_active_low; /* the picture is let through while that bit is 0 */
};

/* Finds by name what the request, which may be NULL, leaves open. Give it a design's outputs only.
 * A requested name may leave out outer scopes and differ in letter case. The request's clock is not
 * looked at. Fails without both syncs, and where two displays are equally good. */
VGK_API bool vgk_pinout_choose(const struct vgk_signal *signals, size_t count,
                               const struct vgk_pin_names *request, struct vgk_pinout *pinout,
                               struct vgk_error *error);

static inline bool vgk_pinout_has_color(const struct vgk_pinout *pinout) {
    return pinout->parts[VGK_PART_RED].count || pinout->parts[VGK_PART_GREEN].count ||
           pinout->parts[VGK_PART_BLUE].count;
}

/* Sets the enable and color_bits of the info. */
VGK_API void vgk_pinout_describe(const struct vgk_pinout *pinout, struct vgk_pins_info *info);

/* The names that would request this pinout, in one block that the caller releases with free. */
VGK_API struct vgk_pin_names *vgk_pinout_names(const struct vgk_pinout *pinout,
                                               const struct vgk_signal *signals, size_t count,
                                               struct vgk_error *error);

/* How much a name sounds like a clock's: 0 not at all, 1 some clock, 2 a pixel clock. */
VGK_API int vgk_pinout_clock_rank(const char *name);

/* Values become pin states by way of a pin word: the color in bits 0 to 23, then hsync, vsync and
 * enable. A tap holds the bits of that word which each bit of one signal drives. */
struct vgk_tap {
    uint32_t all; /* 0 where the pinout does not use the signal */
    uint32_t by_position[64];
};

/* Start with {0}, or with {0, vgk_pinout_driven(pinout)} where signals start unknown. */
struct vgk_pin_word {
    uint32_t ones, unknown;
};

VGK_API void vgk_pinout_tap(const struct vgk_pinout *pinout, size_t signal, struct vgk_tap *tap);
VGK_API uint32_t vgk_pinout_driven(const struct vgk_pinout *pinout);

/* Gives a signal a new value. `unknown` has its X and Z bits. */
VGK_API void vgk_tap_apply(const struct vgk_tap *tap, uint64_t value, uint64_t unknown,
                           struct vgk_pin_word *word);

/* VGK_PIN_ENABLE is always set where the pinout has no enable, and never while that is unknown. */
static inline struct vgk_pins vgk_pinout_pins(const struct vgk_pinout *pinout,
                                              struct vgk_pin_word word, uint64_t time_ticks) {
    uint32_t inverted = pinout->enable == VGK_ENABLE_NONE || pinout->enable_active_low;
    uint32_t levels = ((word.ones >> 24) ^ inverted << 2) & ~(word.unknown >> 24);
    levels |= (word.unknown >> 24 & 3) * VGK_PIN_HSYNC_UNKNOWN;
    levels |= word.unknown & 0xFFFFFF ? VGK_PIN_COLOR_UNKNOWN : 0;
    struct vgk_pins pins = {time_ticks, word.ones & ~word.unknown & 0xFFFFFF, levels};
    return pins;
}

VGK_END_DECLS

#endif
