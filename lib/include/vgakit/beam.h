/* The beam sweeps a mode's raster, one tick per pixel clock, from the top-left visible pixel.
 * Syncs are pin levels, with the mode's polarity applied. Interlace is not modeled.
 * Part of vgakit-core. */
#ifndef VGAKIT_BEAM_H
#define VGAKIT_BEAM_H

#include <vgakit/mode.h>

VGK_BEGIN_DECLS

enum vgk_vsync_phase {
    VGK_VSYNC_DEFAULT, /* as vgk_mode_aligns_vsync says */
    VGK_VSYNC_COLUMN0, /* vsync changes at column 0, as in the textbooks */
    VGK_VSYNC_HSYNC,   /* on the hsync leading edge before that, as the standards draw it */
};

struct vgk_beam_desc {
    const struct vgk_mode *mode; /* copied */
    enum vgk_vsync_phase vsync_phase;
};

struct vgk_beam {
    int x, y; /* they run on through blanking, up to the totals */
    bool active, hsync, vsync;
    uint64_t frame;

    /* The rest is private. */
    int next_change_x;
    struct vgk_axis h, v;
    bool vsync_aligned;
};

VGK_API void vgk_beam_init(struct vgk_beam *beam, const struct vgk_beam_desc *desc);

/* Moves on to the next clock at which more than x changes: an edge of a sync or of the picture,
 * or a new line. Code that works in spans calls this in place of many ticks. */
VGK_API void vgk_beam_skip(struct vgk_beam *beam);

/* Inline, since all but four ticks of a line only count. The library exports it too. */
VGK_API inline void vgk_beam_tick(struct vgk_beam *beam) {
    if (++beam->x >= beam->next_change_x)
        vgk_beam_skip(beam);
}

/* Gives the state that this many ticks after vgk_beam_init give, in constant time. */
VGK_API void vgk_beam_seek(struct vgk_beam *beam, uint64_t ticks);

/* Whether vsync changes on an hsync leading edge, given the mode and the choice. */
VGK_API bool vgk_vsync_is_aligned(const struct vgk_mode *mode, enum vgk_vsync_phase phase);

VGK_END_DECLS

#endif
