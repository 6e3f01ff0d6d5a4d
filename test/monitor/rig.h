/* A recorded signal that a test can damage, and then show to a monitor. */
#ifndef VGAKIT_TEST_MONITOR_RIG_H
#define VGAKIT_TEST_MONITOR_RIG_H

#include "support/suite.h"
#include <vgakit/monitor.h>
#include <vgakit/signal.h>

struct rig {
    struct vgk_signal_desc signal; /* of the last recording */
    struct vgk_monitor_desc monitor;
    struct vgk_pins *changes;
    size_t count, capacity;
    struct vgk_report report;
    struct vgk_image picture; /* the last one; no pixels if there is none */
};

struct vgk_signal_desc rig_signal(const char *mode, int frames);

/* Appends a signal to a zeroed or used rig. */
void rig_record(struct rig *rig, const struct vgk_signal_desc *signal);
void rig_free(struct rig *rig);

/* When the last recording's beam is at this place, if that recording started at 0. */
uint64_t rig_time(const struct rig *rig, int frame, int row, double column);

/* Flips level bits and color bits from one time up to another. */
void rig_flip(struct rig *rig, uint64_t from, uint64_t to, uint32_t levels, uint32_t rgb);

/* Freezes the pins at a time, for a while. */
void rig_stall(struct rig *rig, uint64_t at, uint64_t ticks);

/* Keeps only the changes from one time up to another. */
void rig_cut(struct rig *rig, uint64_t from, uint64_t to);

/* Runs the monitor, and returns the findings' names in order, with spaces between. */
const char *rig_judge(struct rig *rig);

/* How many pixels of the last picture differ from what the signal carried. */
long rig_wrong_pixels(const struct rig *rig);

#endif
