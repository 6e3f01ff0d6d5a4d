/* Waveforms as rows of text, each with the state of every signal: CSV and the text log. */
#ifndef VGAKIT_WAVE_TABLE_H
#define VGAKIT_WAVE_TABLE_H

#include "base/decimal.h"
#include "wave/row.h"
#include "wave/source.h"
#include "wave/units.h"

enum {
    VGK_MAX_TABLE_COLUMNS = 2048,
    VGK_TABLE_HEAD_BYTES = 1 << 20, /* the first row must start within these */
    VGK_TABLE_HEAD_ROWS = 4096,     /* what the header leaves open is judged from these */
    VGK_TABLE_TICK_EXPONENT = -12,  /* where times have a unit */
    VGK_NO_COLUMN = -1,
};

/* Its signal's key is its number, counted from 1. */
struct vgk_column {
    int width, radix;
};

/* A source's layout. */
struct vgk_table {
    char separator; /* a space stands for any run of blanks */
    bool is_log;    /* a row starts with a time and its unit, and other lines are passed over */
    int time_column;
    int tick_exponent; /* a tick is 10^this of the time column's unit */
    int64_t origin_ticks;
    int count;
    struct vgk_column columns[];
};

/* Gives the source a zeroed table, and makes rows its body. */
struct vgk_table *vgk_table_new(struct vgk_source *source, int columns, struct vgk_error *error);

/* Takes the lines before the first row off the stream. `head` is what was peeked, in whole lines.
 */
void vgk_table_start(struct vgk_source *source, struct vgk_span head, const char *first_row);

/* Rows at a steady pace were written on the edges of a clock. Its period in ticks, or 0. */
double vgk_table_clock_ticks(const struct vgk_table *table, struct vgk_span rows);

/* These look at the head of the stream. Where it is not their format, they declare no signal. */
bool vgk_log_open(struct vgk_source *source, struct vgk_span head, struct vgk_error *error);
bool vgk_csv_open(struct vgk_source *source, struct vgk_span text, struct vgk_error *error);

#endif
