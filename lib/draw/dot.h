/* The round dot of an LED. */
#ifndef VGAKIT_DRAW_DOT_H
#define VGAKIT_DRAW_DOT_H

struct vgk_chord {
    int start, stop;
};

/* The columns that a dot covers in one row of its square cell, of which it fills four fifths. */
static inline struct vgk_chord vgk_dot_chord(int cell_side, int row) {
    /* In half pixels from the center, which lies between two pixels where the side is even. */
    int radius = cell_side - cell_side / 5, rise = 2 * row + 1 - cell_side;
    int room = radius * radius - rise * rise, reach = 0, bit = 1;
    if (room < 0)
        return (struct vgk_chord){0, 0};
    while (2 * bit <= radius)
        bit *= 2;
    for (; bit; bit /= 2)
        reach += (reach + bit) * (reach + bit) <= room ? bit : 0;
    int inset = (cell_side - reach) / 2;
    return (struct vgk_chord){inset, cell_side - inset};
}

#endif
