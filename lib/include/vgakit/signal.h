/* A reference signal: the pins of a design that counts pixels and lines, with the numbers that you
 * choose, right or wrong. Take a mode's standard numbers, change some, and generate:
 *
 *     struct vgk_signal_desc desc = vgk_signal_standard(vgk_mode_find("640x480@60"));
 *     desc.h.total = 801;
 *     vgk_signal_generate(&desc, vgk_monitor_feed, monitor, &error);
 *
 * The run starts at (0, 0), the first visible pixel, as if it had always been running: there is no
 * reset. Ticks are picoseconds, as vgk_vcd_writer_feed takes them. Interlace is not modeled. */
#ifndef VGAKIT_SIGNAL_H
#define VGAKIT_SIGNAL_H

#include <vgakit/beam.h>
#include <vgakit/image.h>
#include <vgakit/pins.h>

VGK_BEGIN_DECLS

#define VGK_SIGNAL_MAX_TOTAL 65535

/* Pixels on the horizontal axis, lines on the vertical. */
struct vgk_signal_axis {
    int active, total;
    int sync_at; /* the count at which the pulse starts; it may run on past the total, into 0 */
    int sync;    /* its width; with 0 the pin never toggles */
    bool sync_positive;
};

struct vgk_signal_desc {
    struct vgk_signal_axis h, v;
    uint64_t pixel_clock_hz;
    uint64_t frames;

    /* VGK_VSYNC_HSYNC moves vsync back to the hsync edge before column 0. Others leave it there. */
    enum vgk_vsync_phase vsync_phase;

    /* Pixel clocks by which each output lags the counters, or leads them where negative. */
    int hsync_delay_px, vsync_delay_px, color_delay_px, enable_delay_px;

    /* Drawn at (0, 0) over black, and no larger than the active area. NULL gives a test card that
     * lights all four edges of that area. */
    const struct vgk_image *picture;
    unsigned color_bits; /* a channel, 1 to 8; levels round to the nearest */
    bool with_enable;    /* drives VGK_PIN_ENABLE during the active area */
};

/* Two frames of the test card, in 8-bit color, with no fault. */
VGK_API struct vgk_signal_desc vgk_signal_standard(const struct vgk_mode *mode);

/* Refuses numbers that no counter can have, such as a sync past the end of the line. The two calls
 * that follow start with this one. */
VGK_API bool vgk_signal_check(const struct vgk_signal_desc *desc, struct vgk_error *error);

/* Sends the run to the sink. Its last state repeats the one before, to mark the end. */
VGK_API bool vgk_signal_generate(const struct vgk_signal_desc *desc, vgk_pins_sink *sink,
                                 void *user, struct vgk_error *error);

/* Draws the active area as the pins carry it, into a zeroed or used image. */
VGK_API bool vgk_signal_draw(const struct vgk_signal_desc *desc, struct vgk_image *image,
                             struct vgk_error *error);

/* What to tell a monitor about the run. Clear clock_ticks to hide the pixel clock from it. */
VGK_API struct vgk_pins_info vgk_signal_info(const struct vgk_signal_desc *desc);

VGK_END_DECLS

#endif
