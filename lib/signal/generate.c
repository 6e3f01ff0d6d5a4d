/* Paints each output into a line of states, one a pixel clock, then sends the line's changes. */
#include "base/minmax.h"
#include "signal/artwork.h"
#include <stdlib.h>

constexpr uint64_t SECOND_PS = 1'000'000'000'000;

enum {
    LEVELS_SHIFT = 24, /* a state holds the VGK_PIN_ levels above 0xRRGGBB */
    BATCH_CHANGES = 1024,
};

/* whole_ps + rest / pixel_clock_hz picoseconds, exactly. */
struct instant {
    uint64_t whole_ps, rest;
};

struct generator {
    const struct vgk_signal_desc *desc;
    struct vgk_artwork artwork;
    uint32_t *line;
    struct instant *columns; /* from the line's start, up to and including its end */
    struct instant line_start;
    uint32_t state;
    struct vgk_pins *batch; /* room for BATCH_CHANGES, a line more, and the end mark */
    size_t batch_count;
};

static struct instant add(struct instant a, struct instant b, uint64_t hz) {
    bool carry = a.rest + b.rest >= hz;
    return (struct instant){a.whole_ps + b.whole_ps + carry, a.rest + b.rest - (carry ? hz : 0)};
}

static int64_t wrap(int64_t position, int64_t period) {
    return (position % period + period) % period;
}

static int64_t frame_px(const struct vgk_signal_desc *desc) {
    return (int64_t)desc->h.total * desc->v.total;
}

static void flip(uint32_t *states, int64_t count, uint32_t pin) {
    for (int64_t x = 0; x < count; x++)
        states[x] ^= pin << LEVELS_SHIFT;
}

/* The line starts `phase` pixel clocks after one of the pulses does. */
static void paint_pulses(const struct generator *generator, uint32_t pin, int64_t phase,
                         int64_t width, int64_t period) {
    int total = generator->desc->h.total;
    for (int64_t start = -wrap(phase, period); start < total; start += period) {
        int64_t from = start < 0 ? 0 : start;
        flip(generator->line + from, VGK_MIN(start + width, total) - from, pin);
    }
}

static void paint_syncs(const struct generator *generator, int64_t position) {
    const struct vgk_signal_desc *desc = generator->desc;
    const struct vgk_signal_axis *h = &desc->h, *v = &desc->v;
    paint_pulses(generator, VGK_PIN_HSYNC, position - h->sync_at - desc->hsync_delay_px, h->sync,
                 h->total);
    int64_t vsync_at = (int64_t)v->sync_at * h->total + desc->vsync_delay_px;
    if (desc->vsync_phase == VGK_VSYNC_HSYNC)
        vsync_at -= wrap(-h->sync_at, h->total);
    paint_pulses(generator, VGK_PIN_VSYNC, position - vsync_at, (int64_t)v->sync * h->total,
                 frame_px(desc));
}

/* The visible part of a row of the counters, and the column of the line at which it comes out. */
struct span {
    int y, x, count, column;
};

/* A delayed line shows the end of one row (part 0) and the start of the next (part 1). */
static struct span visible_span(const struct vgk_signal_desc *desc, int64_t position, int part) {
    int64_t start = wrap(position, frame_px(desc));
    int total = desc->h.total, x = (int)(start % total);
    int y = (int)(start / total + part) % desc->v.total;
    struct span span = part ? (struct span){y, 0, (int)VGK_MIN(x, desc->h.active), total - x}
                            : (struct span){y, x, desc->h.active - x, 0};
    if (y >= desc->v.active)
        span.count = 0;
    return span;
}

static void paint_color(struct generator *generator, struct span span) {
    if (span.count <= 0)
        return;
    const uint32_t *row = vgk_artwork_row(&generator->artwork, span.y) + span.x;
    uint32_t *states = generator->line + span.column;
    for (int x = 0; x < span.count; x++)
        states[x] |= row[x];
}

static void paint_line(struct generator *generator, int y) {
    const struct vgk_signal_desc *desc = generator->desc;
    int64_t position = (int64_t)y * desc->h.total;
    uint32_t idle =
        (desc->h.sync_positive ? 0 : VGK_PIN_HSYNC) | (desc->v.sync_positive ? 0 : VGK_PIN_VSYNC);
    for (int x = 0, total = desc->h.total; x < total; x++)
        generator->line[x] = idle << LEVELS_SHIFT;
    paint_syncs(generator, position);
    for (int part = 0; part < 2; part++) {
        paint_color(generator, visible_span(desc, position - desc->color_delay_px, part));
        struct span enabled = visible_span(desc, position - desc->enable_delay_px, part);
        if (desc->with_enable)
            flip(generator->line + enabled.column, enabled.count, VGK_PIN_ENABLE);
    }
}

static struct vgk_pins pins_of(uint32_t state, struct instant time) {
    return (struct vgk_pins){time.whole_ps, state & 0xFFFFFF, state >> LEVELS_SHIFT};
}

static void collect_changes(struct generator *generator) {
    const uint32_t *line = generator->line;
    const struct instant *columns = generator->columns, start = generator->line_start;
    uint64_t hz = generator->desc->pixel_clock_hz;
    int total = generator->desc->h.total;
    struct vgk_pins *next = generator->batch + generator->batch_count;
    uint32_t state = generator->state;
    for (int x = 0; x < total; x++) {
        if (line[x] != state)
            *next++ = pins_of(line[x], add(start, columns[x], hz));
        state = line[x];
    }
    generator->state = state;
    generator->batch_count = (size_t)(next - generator->batch);
    generator->line_start = add(start, columns[total], hz);
}

static bool run(struct generator *generator, vgk_pins_sink *sink, void *user,
                struct vgk_error *error) {
    const struct vgk_signal_desc *desc = generator->desc;
    uint64_t hz = desc->pixel_clock_hz;
    struct instant pixel = {SECOND_PS / hz, SECOND_PS % hz};
    for (int x = 0; x < desc->h.total; x++)
        generator->columns[x + 1] = add(generator->columns[x], pixel, hz);

    for (uint64_t frame = 0; frame < desc->frames; frame++) {
        for (int y = 0; y < desc->v.total; y++) {
            paint_line(generator, y);
            collect_changes(generator);
            if (generator->batch_count < BATCH_CHANGES)
                continue;
            if (!sink(user, generator->batch, generator->batch_count, error))
                return false;
            generator->batch_count = 0;
        }
    }
    generator->batch[generator->batch_count++] = pins_of(generator->state, generator->line_start);
    return sink(user, generator->batch, generator->batch_count, error);
}

bool vgk_signal_generate(const struct vgk_signal_desc *desc, vgk_pins_sink *sink, void *user,
                         struct vgk_error *error) {
    if (!vgk_signal_check(desc, error))
        return false;
    size_t total = (size_t)desc->h.total;
    uint32_t *row = calloc(total, sizeof *row);
    struct generator generator = {
        .desc = desc,
        .line = calloc(total, sizeof *generator.line),
        .columns = calloc(total + 1, sizeof *generator.columns),
        .batch = calloc(BATCH_CHANGES + total + 1, sizeof *generator.batch),
        .state = UINT32_MAX, /* unlike any state, so that the first one is sent */
    };
    vgk_artwork_init(&generator.artwork, desc, row);
    bool done = row && generator.line && generator.columns && generator.batch
                    ? run(&generator, sink, user, error)
                    : vgk_fail_memory(error);
    free(row);
    free(generator.line);
    free(generator.columns);
    free(generator.batch);
    return done;
}
