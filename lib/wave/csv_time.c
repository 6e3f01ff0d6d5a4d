/* What a CSV's times mean: each instrument says it in its own way. */
#include "wave/csv.h"

#include "base/minmax.h"
#include "wave/meaning.h"

#include <math.h>

#define BETWEEN_WORDS " _[]():/"

enum { TREND_ROWS = 16 };

enum time_kind { NO_TIME, SAMPLE_NUMBER, BARE_TIME, TIME_WITH_UNIT };

static enum time_kind kind_of(struct vgk_span name, int *exponent) {
    struct vgk_span word;
    if (!vgk_text_next_word(&name, BETWEEN_WORDS, &word))
        return NO_TIME;
    if (vgk_span_size(word) > sizeof "sec" && vgk_time_unit(word, exponent))
        return TIME_WITH_UNIT;
    if (vgk_span_is(word, "sample") || vgk_span_is(word, "samples"))
        return SAMPLE_NUMBER;
    if (!vgk_span_is(word, "time") && !vgk_span_is(word, "timestamp") && !vgk_span_is(word, "t"))
        return NO_TIME;
    while (vgk_text_next_word(&name, BETWEEN_WORDS, &word))
        if (vgk_time_unit(word, exponent))
            return TIME_WITH_UNIT;
    return BARE_TIME;
}

bool vgk_csv_names_time(struct vgk_span name) {
    int exponent;
    return kind_of(name, &exponent) == TIME_WITH_UNIT;
}

/* How the numbers in a column's first rows go. */
struct trend {
    struct vgk_decimal first;
    int finest_exponent, rises;
    bool falls;
    double least_rise; /* or 0 */
};

static void follow(struct trend *trend, double step) {
    trend->falls |= step < 0;
    if (step > 0)
        trend->least_rise = trend->rises++ ? fmin(trend->least_rise, step) : step;
}

static struct trend trend_of(const struct vgk_csv_head *head, int column, int most_rows) {
    struct trend trend = {};
    struct vgk_span rows = head->rows, line, field;
    double latest = 0;
    for (int count = 0; count < most_rows && vgk_text_next_line(&rows, &line);) {
        struct vgk_decimal number;
        bool found = vgk_row_has_content(line);
        for (int i = 0; found && i <= column; i++)
            found = vgk_row_next_field(&line, head->separator, &field);
        if (!found || !vgk_decimal_take(&field, &number))
            continue;
        if (count++)
            follow(&trend, vgk_decimal_value(number) - latest);
        else
            trend.first = number;
        trend.finest_exponent = VGK_MIN(trend.finest_exponent, number.exponent);
        latest = vgk_decimal_value(number);
    }
    return trend;
}

static bool counts_up(const struct vgk_csv_head *head, int column) {
    struct trend trend = trend_of(head, column, TREND_ROWS);
    return trend.rises >= 2 && !trend.falls;
}

/* The beam's "x" rises like a time, until its line ends. */
static bool starts_with_counter(const struct vgk_csv_head *head) {
    struct vgk_span heading = head->heading, name;
    return vgk_row_next_field(&heading, head->separator, &name) &&
           vgk_meaning_of_heading(name).traits & VGK_TRAIT_COUNTER &&
           trend_of(head, 0, VGK_TABLE_HEAD_ROWS).falls;
}

/* A time is better than a sample's number. With neither, a first column that only rises is one. */
static enum time_kind find_column(const struct vgk_csv_head *head, int *column, int *exponent) {
    enum time_kind best = NO_TIME;
    struct vgk_span heading = head->heading, name;
    for (int i = 0; i < head->count && vgk_row_next_field(&heading, head->separator, &name); i++) {
        int own_exponent = 0;
        enum time_kind kind = kind_of(name, &own_exponent);
        if (kind > best && (i == 0 || (!head->is_ila && counts_up(head, i))))
            best = kind, *column = i, *exponent = own_exponent;
    }
    if (best != NO_TIME || !counts_up(head, 0) || starts_with_counter(head))
        return best;
    *column = 0;
    return BARE_TIME;
}

/* sigrok counts in the coarsest of ms, us and ns that tells its samples apart. Version 0.5 starts
 * at one period and adds that up, cut to a whole number, so that 24 MHz reads 41, 82, 123. */
static enum time_kind mend_sigrok(const struct vgk_csv_head *head, struct trend trend,
                                  int *exponent, double *sample_ticks) {
    for (*exponent = 0; pow(10, -*exponent) < head->sample_hz;)
        *exponent -= 3;
    *sample_ticks = floor(pow(10, -*exponent) / head->sample_hz);
    return vgk_decimal_value(trend.first) == *sample_ticks ? SAMPLE_NUMBER : TIME_WITH_UNIT;
}

/* Video changes at least once a line, and a line is far shorter than a millisecond. */
static bool looks_like_seconds(struct trend trend) {
    return trend.finest_exponent <= -6 && trend.least_rise < 1e-4;
}

/* A floating-point time may have 18 decimals, which would leave no room for the run. */
static int useful_exponent(struct trend trend) {
    enum { DIGITS_OF_A_STEP = 6 };
    double of_step = trend.rises ? floor(log10(trend.least_rise)) - DIGITS_OF_A_STEP : -INFINITY;
    return (int)fmin(fmax(of_step, trend.finest_exponent), 0);
}

/* Instruments write single channels, and count in seconds or leave the channels without names. */
static bool is_from_instrument(const struct vgk_source *source, bool counts_seconds) {
    bool names_hsync = false;
    for (size_t i = 0; i < source->count; i++) {
        struct vgk_signal signal = vgk_source_signal(source, i);
        if (signal.width > 1)
            return false;
        names_hsync |= vgk_meaning_of(&signal, 0).role == VGK_ROLE_HSYNC;
    }
    return counts_seconds || !names_hsync;
}

int vgk_csv_time_column(const struct vgk_csv_head *head) {
    int column = VGK_NO_COLUMN, exponent;
    find_column(head, &column, &exponent);
    return column;
}

void vgk_csv_set_time(const struct vgk_csv_head *head, struct vgk_source *source) {
    struct vgk_table *table = source->layout;
    struct vgk_pins_info *info = &source->info;
    int exponent = 0;
    double sample_ticks = 1;
    enum time_kind kind = find_column(head, &table->time_column, &exponent);
    struct trend trend = {};
    if (kind != NO_TIME)
        trend = trend_of(head, table->time_column, TREND_ROWS);
    source->is_capture =
        head->sample_hz > 0 ||
        (!head->is_ila && is_from_instrument(source, kind == TIME_WITH_UNIT && !exponent));
    source->rows_are_clocks = head->is_ila;
    source->body.rows_are_time = kind == NO_TIME;
    if (kind >= BARE_TIME && head->is_sigrok && head->sample_hz > 0 && !trend.finest_exponent)
        kind = mend_sigrok(head, trend, &exponent, &sample_ticks);
    else if (kind == BARE_TIME && looks_like_seconds(trend))
        kind = TIME_WITH_UNIT;

    if (kind == TIME_WITH_UNIT) {
        table->tick_exponent = VGK_TABLE_TICK_EXPONENT - exponent;
        info->tick_s = pow(10, VGK_TABLE_TICK_EXPONENT);
        info->sample_ticks = head->sample_hz > 0 ? 1 / (head->sample_hz * info->tick_s) : 0;
    } else if (trend.finest_exponent) {
        table->tick_exponent = useful_exponent(trend);
    } else if (source->is_capture) {
        info->tick_s = head->sample_hz > 0 ? 1 / (head->sample_hz * sample_ticks) : 0;
        info->sample_ticks = sample_ticks;
    }
    if (trend.first.digits < 0) /* before the trigger */
        vgk_decimal_in_units(trend.first, table->tick_exponent, &table->origin_ticks);
    if (!source->is_capture)
        info->clock_ticks[0] =
            kind == NO_TIME || head->is_ila ? 1 : vgk_table_clock_ticks(table, head->rows);
}
