/* A system's video mode, measured in the system's own clocks. */
#ifndef VGAKIT_PLAY_RASTER_H
#define VGAKIT_PLAY_RASTER_H

#include <vgakit/playback.h>

struct vgk_raster {
    const struct vgk_mode *mode;
    uint64_t clock_hz, pixel_clocks, frame_clocks;
    uint64_t from, until;
};

struct vgk_raster vgk_raster_of(const struct vgk_playback *playback);

/* Tells the playback's caller that a frame is done. */
void vgk_raster_report(const struct vgk_playback *playback, const struct vgk_raster *raster,
                       uint64_t clock);

#endif
