/* Finds the vsync pulses, of either polarity, as they arrive. Phases are compared by the hsync
 * edges in them and not by their time, so that a long reset does not pass for a frame. */
#ifndef VGAKIT_MONITOR_SEPARATOR_H
#define VGAKIT_MONITOR_SEPARATOR_H

#include "monitor/track.h"

/* An edge that the run does not hold is NAN. */
struct vgk_pulse {
    double lead, trail;
    bool positive;
    uint64_t edges_before, edges; /* of hsync: before the pulse and within it */
};

struct vgk_phase {
    double start;
    uint64_t first_edge;
    bool level, initial;
};

/* Start it zeroed. */
struct vgk_separator {
    uint64_t hsync_edges, vsync_edges;
    bool started, has_pending, has_pulse, pulse_level;
    struct vgk_phase pending;            /* has not yet lasted for a pixel */
    struct vgk_phase current, before;    /* before is the same as current at first */
    struct vgk_pulse opening;            /* a pulse whose end alone was seen, if it has edges */
    struct vgk_incident glitch, unknown; /* after start-up */
};

/* Call it before every change of either sync. True when a pulse has ended. */
bool vgk_separator_advance(struct vgk_separator *separator, double time, double shortest_ticks,
                           struct vgk_pulse *pulse);
void vgk_separator_set_vsync(struct vgk_separator *separator, double time, uint32_t value);

/* At the run's end: true if it ends within a pulse. */
bool vgk_separator_unfinished(const struct vgk_separator *separator, struct vgk_pulse *pulse);

#endif
