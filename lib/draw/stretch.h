/* Lets a renderer state its rule once, for pixels and for rows. The rule asks about x only through
 * vgk_stretch_within, which notes how far the answer holds. A row then takes one call a stretch. */
#ifndef VGAKIT_DRAW_STRETCH_H
#define VGAKIT_DRAW_STRETCH_H

#include <limits.h>
#include <stdbool.h>
#include <vgakit/color.h>

struct vgk_stretch {
    int x;
    int end; /* every answer so far holds from x up to here */
};

static inline struct vgk_stretch vgk_stretch_at(int x) {
    return (struct vgk_stretch){x, INT_MAX};
}

/* Whether start <= x < stop. */
static inline bool vgk_stretch_within(struct vgk_stretch *stretch, int start, int stop) {
    int edge = stretch->x < start ? start : stop;
    if (edge > stretch->x && edge < stretch->end)
        stretch->end = edge;
    return stretch->x >= start && stretch->x < stop;
}

typedef vgk_rgb444 vgk_stretch_rule(const void *scene, struct vgk_stretch *stretch, int y);

static inline vgk_rgb444 vgk_stretch_pixel(vgk_stretch_rule *rule, const void *scene, int x,
                                           int y) {
    struct vgk_stretch stretch = vgk_stretch_at(x);
    return rule(scene, &stretch, y);
}

static inline void vgk_stretch_row(vgk_stretch_rule *rule, const void *scene, int width, int y,
                                   vgk_rgb444 *row) {
    for (int x = 0; x < width;) {
        struct vgk_stretch stretch = {x, width};
        vgk_rgb444 color = rule(scene, &stretch, y);
        for (; x < stretch.end; x++)
            row[x] = color;
    }
}

#endif
