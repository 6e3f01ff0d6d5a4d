#include "monitor/separator.h"
#include <math.h>

enum {
    START_UP_EDGES = 16,
    SHORTEST_FRAME_EDGES = 8,
    LONGEST_PULSE_EDGES = 2 * 24, /* no standard mode's vsync is longer than 20 lines */
};

static bool could_be_pulse(uint64_t edges) {
    return edges >= 2 && edges <= LONGEST_PULSE_EDGES;
}

static struct vgk_pulse current_as_pulse(const struct vgk_separator *separator, double trail,
                                         uint64_t end_edge) {
    const struct vgk_phase *phase = &separator->current;
    return (struct vgk_pulse){phase->start, trail, phase->level, phase->first_edge,
                              end_edge - phase->first_edge};
}

static uint64_t edges_before_current(const struct vgk_separator *separator) {
    return separator->current.first_edge - separator->before.first_edge;
}

/* A pulse is the shorter phase. The run's first phase is cut off, so its length says little. */
static bool is_pulse(const struct vgk_separator *separator, uint64_t edges) {
    if (separator->current.initial)
        return false;
    uint64_t before = edges_before_current(separator);
    return (edges < before && before >= SHORTEST_FRAME_EDGES) ||
           (!separator->has_pulse && could_be_pulse(edges));
}

bool vgk_separator_advance(struct vgk_separator *separator, double time, double shortest_ticks,
                           struct vgk_pulse *pulse) {
    const struct vgk_phase *next = &separator->pending;
    if (!separator->has_pending || time - next->start < shortest_ticks)
        return false;
    *pulse = current_as_pulse(separator, next->start, next->first_edge);
    bool ended = is_pulse(separator, pulse->edges);
    if (separator->current.initial && could_be_pulse(pulse->edges)) {
        separator->opening = *pulse;
        separator->opening.lead = NAN;
    }
    if (ended) {
        separator->has_pulse = true;
        separator->pulse_level = pulse->positive;
    }
    separator->before = separator->current;
    separator->current = *next;
    separator->has_pending = false;
    separator->vsync_edges++;
    return ended;
}

void vgk_separator_set_vsync(struct vgk_separator *separator, double time, uint32_t value) {
    bool settled = separator->started && separator->hsync_edges > START_UP_EDGES;
    if (value == VGK_TRACK_UNKNOWN) {
        if (settled)
            vgk_incident_add(&separator->unknown, time, 0);
        return;
    }
    struct vgk_phase phase = {time, separator->hsync_edges, value != 0, !separator->started};
    if (!separator->started) {
        separator->started = true;
        separator->before = separator->current = phase;
    } else if (!separator->has_pending && phase.level != separator->current.level) {
        separator->pending = phase;
        separator->has_pending = true;
    } else if (separator->has_pending && phase.level == separator->current.level) {
        separator->has_pending = false;
        if (settled)
            vgk_incident_add(&separator->glitch, separator->pending.start,
                             time - separator->pending.start);
    }
}

bool vgk_separator_unfinished(const struct vgk_separator *separator, struct vgk_pulse *pulse) {
    *pulse = current_as_pulse(separator, NAN, separator->hsync_edges);
    uint64_t before = edges_before_current(separator);
    if (pulse->edges >= before)
        return false;
    return separator->has_pulse ? pulse->positive == separator->pulse_level
                                : before > LONGEST_PULSE_EDGES;
}
