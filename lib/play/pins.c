/* A system's picture, swept out by the beam as changes of the video pins. */
#include "play/raster.h"
#include <string.h>
#include <vgakit/beam.h>
#include <vgakit/vcd_writer.h>

struct sweep {
    struct vgk_raster raster;
    struct vgk_player player;
    struct vgk_beam beam;
    uint64_t first_pixel, pixel; /* counted from power-up */
    struct vgk_pins changes[VGK_SYSTEM_MAX_WIDTH];
    size_t count;
};

/* Draws the row at once, unless the picture changes while the beam crosses it. */
static void draw_row(struct sweep *sweep, vgk_rgb444 *row) {
    int width = sweep->raster.mode->h.active, y = sweep->beam.y;
    uint64_t pixel_clocks = sweep->raster.pixel_clocks;
    vgk_player_run_to(&sweep->player, sweep->pixel * pixel_clocks);
    vgk_system_row(&sweep->player.system, y, row);

    struct vgk_player ahead = sweep->player;
    vgk_rgb444 later[VGK_SYSTEM_MAX_WIDTH];
    vgk_player_run_to(&ahead, (sweep->pixel + (uint64_t)width) * pixel_clocks);
    vgk_system_row(&ahead.system, y, later);
    if (ahead.next_event == sweep->player.next_event &&
        memcmp(row, later, (size_t)width * sizeof *row) == 0) {
        sweep->player = ahead;
        return;
    }
    for (int x = 1; x < width; x++) {
        vgk_player_run_to(&sweep->player, (sweep->pixel + (uint64_t)x) * pixel_clocks);
        row[x] = vgk_system_pixel(&sweep->player.system, x, y);
    }
}

/* Notes the pins from a column of the present line on. */
static void add_change(struct sweep *sweep, int x, vgk_rgb444 color) {
    const struct vgk_beam *beam = &sweep->beam;
    sweep->changes[sweep->count++] = (struct vgk_pins){
        .time_ticks = vgk_vcd_pixel_ps(sweep->pixel + (uint64_t)x - sweep->first_pixel,
                                       sweep->raster.mode->pixel_clock_hz),
        .rgb = vgk_rgb444_widen(color) & ~VGK_OPAQUE,
        .levels = (beam->hsync ? VGK_PIN_HSYNC : 0) | (beam->vsync ? VGK_PIN_VSYNC : 0) |
                  (beam->active ? VGK_PIN_ENABLE : 0),
    };
}

/* Up to the beam's next edge, or `limit` pixels if that comes first. */
static void sweep_to_edge(struct sweep *sweep, uint64_t limit) {
    struct vgk_beam next = sweep->beam;
    vgk_beam_skip(&next);
    uint64_t pixels = (uint64_t)((next.x ? next.x : sweep->raster.mode->h.total) - sweep->beam.x);
    pixels = pixels < limit ? pixels : limit;
    sweep->count = 0;
    if (sweep->beam.active) {
        vgk_rgb444 row[VGK_SYSTEM_MAX_WIDTH];
        draw_row(sweep, row);
        for (int x = 0; x < (int)pixels; x++)
            if (x == 0 || row[x] != row[x - 1])
                add_change(sweep, x, row[x]);
    } else {
        add_change(sweep, 0, VGK_BLACK);
    }
    sweep->pixel += pixels;
    sweep->beam = next;
}

bool vgk_playback_send_pins(const struct vgk_playback *playback, vgk_pins_sink *sink, void *user,
                            struct vgk_error *error) {
    if (!vgk_playback_check(playback, error))
        return false;
    struct sweep sweep = {.raster = vgk_raster_of(playback), .player = playback->player};
    const struct vgk_raster *raster = &sweep.raster;
    vgk_beam_init(&sweep.beam, &(struct vgk_beam_desc){.mode = raster->mode});
    sweep.first_pixel = (raster->from - raster->from % raster->frame_clocks) / raster->pixel_clocks;
    sweep.pixel = sweep.first_pixel;
    uint64_t end = raster->until / raster->pixel_clocks;
    do {
        sweep_to_edge(&sweep, end > sweep.pixel ? end - sweep.pixel : 1);
        if (!sink(user, sweep.changes, sweep.count, error))
            return false;
        if (sweep.beam.x == 0 && sweep.beam.y == 0)
            vgk_raster_report(playback, raster, sweep.pixel * raster->pixel_clocks);
    } while (sweep.pixel < end);
    struct vgk_pins last = sweep.changes[sweep.count - 1];
    last.time_ticks =
        vgk_vcd_pixel_ps(sweep.pixel - sweep.first_pixel, raster->mode->pixel_clock_hz);
    return sink(user, &last, 1, error);
}
