/* The virtual monitor: pin changes in; measurements, findings and pictures out. It finds the pixel
 * period and the mode by itself, and holds about three frames however long the run is. */
#ifndef VGAKIT_MONITOR_H
#define VGAKIT_MONITOR_H

#include <vgakit/image.h>
#include <vgakit/pins.h>
#include <vgakit/report.h>

VGK_BEGIN_DECLS

struct vgk_monitor;

struct vgk_monitor_desc {
    struct vgk_pins_info source;
    const struct vgk_mode *mode; /* judge against this mode (copied); NULL detects one */
    uint64_t clock_hz;           /* the input clock's real frequency, in place of source.tick_s */
    bool assume_mode_clock;      /* the time scale means nothing: take the mode's pixel clock */

    /* Called for each complete picture, a few lines into the vsync pulse after it. The first one
     * of a run waits for the second pulse. It may call vgk_monitor_draw and vgk_monitor_status.
     * Returning false, with the error set, fails the feed. */
    bool (*on_frame)(void *user, const struct vgk_monitor *monitor, struct vgk_error *error);
    void *user;
};

enum vgk_view {
    VGK_VIEW_PICTURE, /* the mode's standard window, or the whole raster where there is no mode */
    VGK_VIEW_RASTER,  /* the whole raster, with syncs, porches and the window marked */
};

/* The latest picture's facts. */
struct vgk_monitor_status {
    uint64_t frames;             /* complete pictures so far */
    uint64_t periods;            /* whole vsync-to-vsync periods so far; one proves every count */
    const struct vgk_mode *mode; /* or NULL; valid until the next feed */
    double pixel_ticks;
    double frame_s; /* 1/60 where the time scale is not real */
};

VGK_API struct vgk_monitor *vgk_monitor_new(const struct vgk_monitor_desc *desc,
                                            struct vgk_error *error);
VGK_API void vgk_monitor_free(struct vgk_monitor *monitor);

/* A vgk_pins_sink. Batches of a few hundred changes or more are the fastest. */
VGK_API bool vgk_monitor_feed(void *monitor_address, const struct vgk_pins *changes, size_t count,
                              struct vgk_error *error);

/* Ends the run at the time of the last change. After it, only draw, status and free remain. */
VGK_API bool vgk_monitor_finish(struct vgk_monitor *monitor, struct vgk_report *report,
                                struct vgk_error *error);

VGK_API struct vgk_monitor_status vgk_monitor_status(const struct vgk_monitor *monitor);

/* Draws the latest complete picture into a zeroed or used image. Fails where there is none. */
VGK_API bool vgk_monitor_draw(const struct vgk_monitor *monitor, enum vgk_view view,
                              struct vgk_image *image, struct vgk_error *error);

VGK_END_DECLS

#endif
