#include "monitor/lines.h"
#include "base/array.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_LINES = 2, START_UP_LINES = 8 };

static bool add_line(struct vgk_lines *lines, double start, struct vgk_error *error) {
    if (!VGK_RESERVE(lines->starts, lines->starts_capacity, lines->count + 1, error) ||
        !VGK_RESERVE(lines->widths, lines->widths_capacity, lines->count + 1, error))
        return false;
    lines->starts[lines->count] = start;
    lines->widths[lines->count++] = NAN;
    return true;
}

/* Lists the pulses that start in the span. The pin keeps its level through glitches and X. */
static bool list_pulses(struct vgk_lines *lines, const struct vgk_line_span *span,
                        struct vgk_error *error) {
    const struct vgk_track *track = span->track;
    lines->count = 0;
    lines->glitch = lines->unknown = (struct vgk_incident){};
    uint32_t level = VGK_TRACK_UNKNOWN;
    size_t first = vgk_track_find(track, span->from);
    for (size_t i = first - (first > 0); i < track->count; i++) {
        double time = track->times[i];
        double length = i + 1 < track->count ? track->times[i + 1] - time : INFINITY;
        bool inside = time >= span->from && time < span->to;
        bool leading = track->values[i] == (lines->timing.positive ? 1u : 0u);
        if (time >= span->to && leading)
            break;
        if (track->values[i] == VGK_TRACK_UNKNOWN) {
            if (inside && lines->count > 0)
                vgk_incident_add(&lines->unknown, time, length);
        } else if (level == VGK_TRACK_UNKNOWN || track->values[i] == level) {
            level = track->values[i];
        } else if (length < lines->timing.shortest_ticks) {
            if (inside)
                vgk_incident_add(&lines->glitch, time, length);
        } else {
            level = track->values[i];
            if (leading && inside && !add_line(lines, time, error))
                return false;
            if (!leading && lines->count > 0)
                lines->widths[lines->count - 1] = time - lines->starts[lines->count - 1];
        }
    }
    return true;
}

static double length_of(const struct vgk_lines *lines, size_t index) {
    return index + 1 < lines->count ? lines->starts[index + 1] - lines->starts[index] : NAN;
}

/* Start-up ends with the last stall or restart, and with any odd line among the next few. */
static size_t first_settled_line(const struct vgk_lines *lines) {
    const struct vgk_line_timing *timing = &lines->timing;
    size_t restart = 0, settled = 0;
    for (size_t i = 0; i < lines->count; i++) {
        double off = fmax(fabs(length_of(lines, i) - timing->line_ticks),
                          fabs(lines->widths[i] - timing->sync_ticks));
        if (off > timing->line_ticks / 10 && i + START_UP_LINES < lines->count)
            restart = i + 1;
        if (off > timing->tolerance_ticks && i < restart + START_UP_LINES)
            settled = i + 1;
    }
    return settled + FEWEST_LINES <= lines->count ? settled : 0;
}

static void compare_lines(struct vgk_lines *lines) {
    struct vgk_line_timing *timing = &lines->timing;
    double line_sum = 0, sync_sum = 0;
    size_t line_count = 0, sync_count = 0;
    lines->odd_line = lines->odd_sync = (struct vgk_incident){};
    lines->broken = false;
    for (size_t i = 0; i < lines->count; i++) {
        double length = length_of(lines, i), width = lines->widths[i];
        lines->broken |= fabs(length - timing->line_ticks) > timing->line_ticks / 10;
        if (fabs(length - timing->line_ticks) > timing->tolerance_ticks) {
            vgk_incident_add(&lines->odd_line, lines->starts[i], length);
        } else if (!isnan(length)) {
            line_sum += length;
            line_count++;
        }
        if (fabs(width - timing->sync_ticks) > timing->tolerance_ticks) {
            vgk_incident_add(&lines->odd_sync, lines->starts[i], width);
        } else if (!isnan(width)) {
            sync_sum += width;
            sync_count++;
        }
    }
    timing->line_ticks = line_count ? line_sum / (double)line_count : timing->line_ticks;
    timing->sync_ticks = sync_count ? sync_sum / (double)sync_count : timing->sync_ticks;
}

/* Puts sampled starts on a straight line, as a monitor's PLL does. */
static void remove_jitter(struct vgk_lines *lines) {
    double origin = 0, step = lines->timing.line_ticks;
    for (size_t i = 0; i < lines->count; i++)
        origin += (lines->starts[i] - (double)i * step) / (double)lines->count;
    for (size_t i = 0; i < lines->count; i++) {
        if (fabs(origin + (double)i * step - lines->starts[i]) > lines->timing.tolerance_ticks)
            return;
    }
    for (size_t i = 0; i < lines->count; i++)
        lines->starts[i] = origin + (double)i * step;
}

bool vgk_lines_follow(struct vgk_lines *lines, const struct vgk_line_span *span,
                      const struct vgk_line_timing *timing, struct vgk_error *error) {
    lines->timing = *timing;
    if (!list_pulses(lines, span, error))
        return false;
    if (span->start_up && lines->count > 0) {
        struct vgk_line_span settled = *span;
        settled.from = lines->starts[first_settled_line(lines)];
        if (!list_pulses(lines, &settled, error))
            return false;
    }
    if (lines->count < FEWEST_LINES)
        lines->count = 0;
    compare_lines(lines);
    if (lines->timing.sample_ticks > 0 && vgk_lines_regular(lines))
        remove_jitter(lines);
    return true;
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

struct sorted {
    double *values;
    size_t count;
};

static double quantile(struct sorted sorted, double share) {
    return sorted.count ? sorted.values[(size_t)(share * (double)(sorted.count - 1))] : 0;
}

static struct sorted sort(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (struct sorted){values, count};
}

/* A typical long phase at this level: above the glitches, and below the few stalls. */
static double usual_phase(const struct vgk_track *track, size_t first, size_t end, uint32_t level,
                          double *scratch) {
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        if (track->values[i] == level)
            scratch[count++] = track->times[i + 1] - track->times[i];
    }
    return quantile(sort(scratch, count), 0.9);
}

static void take_medians(struct vgk_lines *lines, double *scratch) {
    struct vgk_line_timing *timing = &lines->timing;
    size_t count = lines->count - 1;
    memcpy(scratch, lines->widths, count * sizeof *scratch);
    struct sorted widths = sort(scratch, count);
    timing->sync_ticks = quantile(widths, 0.5);
    bool widths_vary = quantile(widths, 0.98) > quantile(widths, 0.02);

    for (size_t i = 0; i < count; i++)
        scratch[i] = length_of(lines, i);
    struct sorted lengths = sort(scratch, count);
    timing->line_ticks = quantile(lengths, 0.5);

    /* A fractional clock enable moves every edge a little, just as a logic analyzer does. The
     * bounds lie under a pixel of any mode that is made so, and over the rounding of times. */
    double spread = quantile(lengths, 0.98) - quantile(lengths, 0.02);
    if (timing->sample_ticks == 0 && widths_vary && spread < timing->line_ticks / 1200 &&
        spread > timing->line_ticks / 20000)
        timing->sample_ticks = spread;
    timing->tolerance_ticks = fmax(1.5 * timing->sample_ticks, timing->line_ticks / 16000);
}

bool vgk_lines_discover(struct vgk_lines *lines, const struct vgk_line_span *span,
                        double sample_ticks, struct vgk_error *error) {
    const struct vgk_track *track = span->track;
    size_t first = vgk_track_find(track, span->from) + 1, end = vgk_track_find(track, span->to);
    lines->count = 0;
    if (end < first + FEWEST_LINES)
        return true;
    double *scratch = malloc((end - first + 2) * sizeof *scratch);
    if (!scratch)
        return vgk_fail_memory(error);
    double low = usual_phase(track, first, end, 0, scratch);
    double high = usual_phase(track, first, end, 1, scratch);
    lines->timing = (struct vgk_line_timing){
        .positive = high < low,
        .sample_ticks = sample_ticks,
        .shortest_ticks = fmin(fmin(low, high) / 2, fmax((low + high) / 840, 1.2 * sample_ticks)),
    };
    bool done = list_pulses(lines, span, error);
    if (done && lines->count >= FEWEST_LINES) {
        take_medians(lines, scratch);
        done = vgk_lines_follow(lines, span, &lines->timing, error);
    } else {
        lines->count = 0;
    }
    free(scratch);
    return done;
}

long vgk_lines_nearest(const struct vgk_lines *lines, double time) {
    size_t index = vgk_times_find(lines->starts, lines->count, time);
    double away = (time - lines->starts[index]) / lines->timing.line_ticks;
    if (away > 0 && index + 1 < lines->count)
        return (long)index + (time - lines->starts[index] > length_of(lines, index) / 2);
    return (long)index + lround(fmax(-1e6, fmin(away, 1e6)));
}

double vgk_lines_start(const struct vgk_lines *lines, long index) {
    long known = index < 0 ? 0 : index < (long)lines->count ? index : (long)lines->count - 1;
    return lines->starts[known] + (double)(index - known) * lines->timing.line_ticks;
}

void vgk_lines_free(struct vgk_lines *lines) {
    free(lines->starts);
    free(lines->widths);
}
