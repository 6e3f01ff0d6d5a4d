/* Video modes. Part of vgakit-core. Borders count as part of the porches. */
#ifndef VGAKIT_MODE_H
#define VGAKIT_MODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

/* Pixels on the horizontal axis, lines on the vertical. */
struct vgk_axis {
    uint16_t active, front, sync, back, total;
    bool sync_positive; /* the pin is high during the pulse */
};

/* In the order in which a shared name or an equal timing is decided. */
enum vgk_mode_source {
    VGK_MODE_DMT,
    VGK_MODE_CTA,
    VGK_MODE_COMMON, /* in wide use, but in no standard */
    VGK_MODE_ALIAS,  /* another mode's raster on another clock: never detected in a signal */
    VGK_MODE_CUSTOM, /* from a formula or a modeline */
};

/* In an interlaced mode, v.active and v.total count the frame, and the rest of v counts a field. */
struct vgk_mode {
    char name[32];
    uint64_t pixel_clock_hz;
    struct vgk_axis h, v;
    enum vgk_mode_source source;
    uint16_t id; /* the DMT id or the CTA-861 VIC */
    bool interlaced;
    bool reduced_blanking;
};

/* A mode of the table, or NULL. Letter case is ignored. The name is "640x480@60", "640x480" (at
 * 60 Hz), "640x480@59.94", "1920x1080i@60", "800x525", "vga", "720p50", "dmt:0x04" or "vic:4".
 * Modes may share a name, which then means DMT with normal blanking. */
VGK_API const struct vgk_mode *vgk_mode_find(const char *name);

/* The table, ordered by source and then by id. */
VGK_API size_t vgk_mode_count(void);
VGK_API const struct vgk_mode *vgk_mode_at(size_t index);

/* The everyday names, such as "vga", and NULL after the last. */
VGK_API const char *vgk_mode_nickname_at(size_t index);

/* True for the CTA-861 modes other than 640x480, whose vsync changes on an hsync leading edge. */
VGK_API bool vgk_mode_aligns_vsync(const struct vgk_mode *mode);

/* Frames a second, or fields if the mode is interlaced, in thousandths. */
VGK_API uint64_t vgk_mode_refresh_millihz(const struct vgk_mode *mode);

/* Counting from the first visible pixel or line, the pulse covers start to end - 1. */
VGK_API int vgk_axis_sync_start(const struct vgk_axis *axis);
VGK_API int vgk_axis_sync_end(const struct vgk_axis *axis);

/* The width of a counter that runs from 0 to count - 1. At least 1. */
VGK_API int vgk_counter_bits(uint32_t count);

VGK_END_DECLS

#endif
