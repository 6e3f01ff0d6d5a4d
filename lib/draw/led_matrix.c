#include "draw/dot.h"
#include "draw/stretch.h"
#include <vgakit/led_matrix.h>

/* What all pixels of a screen row have in common. */
struct line {
    int left, pitch;
    struct vgk_chord dot; /* within a column */
    unsigned lit_columns;
    vgk_rgb444 lit, dark;
};

static struct line line_at(const struct vgk_led_matrix *matrix, int y) {
    int across = matrix->width / VGK_LED_MATRIX_COLUMNS;
    int down = matrix->height / VGK_LED_MATRIX_ROWS;
    int pitch = across < down ? across : down;
    int below_top = y - (matrix->height - VGK_LED_MATRIX_ROWS * pitch) / 2;
    if (below_top < 0 || below_top >= VGK_LED_MATRIX_ROWS * pitch)
        return (struct line){0};
    return (struct line){
        .left = (matrix->width - VGK_LED_MATRIX_COLUMNS * pitch) / 2,
        .pitch = pitch,
        .dot = vgk_dot_chord(pitch, below_top % pitch),
        .lit_columns = matrix->rows[below_top / pitch],
        .lit = matrix->lit,
        .dark = matrix->dark,
    };
}

static inline vgk_rgb444 shade(const void *scene, struct vgk_stretch *stretch, int y) {
    (void)y;
    const struct line *line = scene;
    if (!vgk_stretch_within(stretch, line->left, line->left + VGK_LED_MATRIX_COLUMNS * line->pitch))
        return VGK_BLACK;
    int column = (stretch->x - line->left) / line->pitch;
    int left = line->left + column * line->pitch;
    if (!vgk_stretch_within(stretch, left, left + line->pitch) ||
        !vgk_stretch_within(stretch, left + line->dot.start, left + line->dot.stop))
        return VGK_BLACK;
    return line->lit_columns >> column & 1 ? line->lit : line->dark;
}

vgk_rgb444 vgk_led_matrix_pixel(const struct vgk_led_matrix *matrix, int x, int y) {
    struct line line = line_at(matrix, y);
    return vgk_stretch_pixel(shade, &line, x, y);
}

void vgk_led_matrix_row(const struct vgk_led_matrix *matrix, int y, vgk_rgb444 *row) {
    struct line line = line_at(matrix, y);
    vgk_stretch_row(shade, &line, matrix->width, y, row);
}
