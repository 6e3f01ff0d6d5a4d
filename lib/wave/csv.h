/* What the parts of the CSV header's reader share. */
#ifndef VGAKIT_WAVE_CSV_H
#define VGAKIT_WAVE_CSV_H

#include "wave/table.h"

/* The lines above the rows. What a file lacks is empty, or 0. */
struct vgk_csv_head {
    char separator;
    int count; /* of columns */
    struct vgk_span heading, rows;
    struct vgk_span radixes;  /* Vivado's "Radix - UNSIGNED,HEX" */
    struct vgk_span channels; /* sigrok's "; Channels (2/8): D0, D1", after the colon */
    double sample_hz;
    bool is_sigrok, is_ila;
};

/* False where no rows of numbers are found. */
bool vgk_csv_find_head(struct vgk_span text, struct vgk_csv_head *head);

/* Whether a heading's field is such as "Time [s]". */
bool vgk_csv_names_time(struct vgk_span name);

/* VGK_NO_COLUMN where the rows themselves are the time. */
int vgk_csv_time_column(const struct vgk_csv_head *head);

/* Sets the time base of a source whose columns are declared. */
void vgk_csv_set_time(const struct vgk_csv_head *head, struct vgk_source *source);

#endif
