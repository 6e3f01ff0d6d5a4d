/* Lets a renderer state its rule once, for pixels and for rows. The rule asks about x only through
 * vgk_span_within, which notes how far the answer holds. A row then takes one call a span. */
#ifndef VGAKIT_DRAW_SPAN_H
#define VGAKIT_DRAW_SPAN_H

#include <limits.h>
#include <stdbool.h>
#include <vgakit/color.h>

struct vgk_span {
    int x;
    int end; /* every answer so far holds from x up to here */
};

static inline struct vgk_span vgk_span_at(int x) {
    return (struct vgk_span){x, INT_MAX};
}

/* Whether start <= x < stop. */
static inline bool vgk_span_within(struct vgk_span *span, int start, int stop) {
    int edge = span->x < start ? start : stop;
    if (edge > span->x && edge < span->end)
        span->end = edge;
    return span->x >= start && span->x < stop;
}

typedef vgk_rgb444 vgk_span_rule(const void *scene, struct vgk_span *span, int y);

static inline vgk_rgb444 vgk_span_pixel(vgk_span_rule *rule, const void *scene, int x, int y) {
    struct vgk_span span = vgk_span_at(x);
    return rule(scene, &span, y);
}

static inline void vgk_span_row(vgk_span_rule *rule, const void *scene, int width, int y,
                                vgk_rgb444 *row) {
    for (int x = 0; x < width;) {
        struct vgk_span span = {x, width};
        vgk_rgb444 color = rule(scene, &span, y);
        for (; x < span.end; x++)
            row[x] = color;
    }
}

#endif
