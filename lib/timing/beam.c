#include <vgakit/beam.h>

extern inline void vgk_beam_tick(struct vgk_beam *beam);

static bool sync_level(const struct vgk_axis *axis, int position) {
    bool in_pulse = position >= vgk_axis_sync_start(axis) && position < vgk_axis_sync_end(axis);
    return in_pulse == axis->sync_positive;
}

static int next_change(const struct vgk_axis *h, int x) {
    if (x < h->active)
        return h->active;
    if (x < vgk_axis_sync_start(h))
        return vgk_axis_sync_start(h);
    return x < vgk_axis_sync_end(h) ? vgk_axis_sync_end(h) : h->total;
}

static void set_levels(struct vgk_beam *beam) {
    bool in_next_line = beam->vsync_aligned && beam->x >= vgk_axis_sync_start(&beam->h);
    beam->active = beam->x < beam->h.active && beam->y < beam->v.active;
    beam->hsync = sync_level(&beam->h, beam->x);
    beam->vsync = sync_level(&beam->v, beam->y + in_next_line);
    beam->next_change_x = next_change(&beam->h, beam->x);
}

bool vgk_vsync_is_aligned(const struct vgk_mode *mode, enum vgk_vsync_phase phase) {
    return phase == VGK_VSYNC_DEFAULT ? vgk_mode_aligns_vsync(mode) : phase == VGK_VSYNC_HSYNC;
}

void vgk_beam_init(struct vgk_beam *beam, const struct vgk_beam_desc *desc) {
    *beam = (struct vgk_beam){
        .h = desc->mode->h,
        .v = desc->mode->v,
        .vsync_aligned = vgk_vsync_is_aligned(desc->mode, desc->vsync_phase),
    };
    set_levels(beam);
}

void vgk_beam_skip(struct vgk_beam *beam) {
    beam->x = beam->next_change_x;
    if (beam->x >= beam->h.total) {
        beam->x = 0;
        if (++beam->y >= beam->v.total) {
            beam->y = 0;
            beam->frame++;
        }
    }
    set_levels(beam);
}

void vgk_beam_seek(struct vgk_beam *beam, uint64_t ticks) {
    uint32_t frame_ticks = (uint32_t)beam->h.total * beam->v.total;
    uint32_t in_frame = (uint32_t)(ticks % frame_ticks);
    beam->frame = ticks / frame_ticks;
    beam->x = (int)(in_frame % beam->h.total);
    beam->y = (int)(in_frame / beam->h.total);
    set_levels(beam);
}
