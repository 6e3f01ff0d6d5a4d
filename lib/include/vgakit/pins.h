/* Where waveform readers, simulators and the monitor meet: a timed change of the video pins. */
#ifndef VGAKIT_PINS_H
#define VGAKIT_PINS_H

#include <stdint.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

enum {
    VGK_PIN_HSYNC = 1 << 0, /* the level on the wire, whatever the polarity */
    VGK_PIN_VSYNC = 1 << 1,
    VGK_PIN_ENABLE = 1 << 2,        /* set while the picture is let through; see enum vgk_enable */
    VGK_PIN_HSYNC_UNKNOWN = 1 << 3, /* X or Z */
    VGK_PIN_VSYNC_UNKNOWN = 1 << 4,
    VGK_PIN_COLOR_UNKNOWN = 1 << 5,
};

/* The state of all pins from this time on. Times never decrease. Of several states at one time the
 * last counts, and a state may repeat the one before, as the last of a run does to mark its end. */
struct vgk_pins {
    uint64_t time_ticks;
    uint32_t rgb; /* 0xRRGGBB, each channel widened to 8 bits; unknown bits are 0 */
    uint32_t levels;
};

enum vgk_enable {
    VGK_ENABLE_NONE,
    VGK_ENABLE_DATA, /* marks the picture, but color reaches the monitor without it */
    VGK_ENABLE_LINK, /* the data enable of DVI or an LCD: marks the picture and gates its color */
    VGK_ENABLE_DAC,  /* a video DAC's blanking pin: gates color, and may span any area */
};

#define VGK_MAX_CLOCKS 4

/* What a source knows about its changes. Zero means unknown, or absent. */
struct vgk_pins_info {
    double tick_s;
    double clock_ticks[VGK_MAX_CLOCKS]; /* mean periods of the clocks, the input clock first */
    double sample_ticks;                /* a logic analyzer's sample period */
    enum vgk_enable enable;
    uint8_t color_bits[3]; /* red, green, blue */
};

/* Takes a run's changes in batches. Returning false, with the error set, stops the source. */
typedef bool vgk_pins_sink(void *user, const struct vgk_pins *changes, size_t count,
                           struct vgk_error *error);

/* Signals by their part in the video, each a name, a slice such as "uo_out[7]", or a list of those
 * with commas, top bit first. NULL means none, or, in a request, "find it". */
struct vgk_pin_names {
    const char *hsync, *vsync, *red, *green, *blue, *rgb, *de, *blank, *clock;
};

VGK_END_DECLS

#endif
