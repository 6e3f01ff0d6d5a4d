/* The recent history of one pin, or of the color. Times are ticks since the run's first change. */
#ifndef VGAKIT_MONITOR_TRACK_H
#define VGAKIT_MONITOR_TRACK_H

#include <stdint.h>
#include <vgakit/error.h>

/* A pin's value is 0, 1 or this. A color's is 0xRRGGBB, plus this while a bit is unknown. */
constexpr uint32_t VGK_TRACK_UNKNOWN = 1u << 24;

struct vgk_track {
    double *times;
    uint32_t *values;
    size_t count, capacity;
};

/* Something that should not happen, and how often it did. */
struct vgk_incident {
    uint64_t count;
    double time, size; /* of the first one */
};

bool vgk_track_reserve(struct vgk_track *track, size_t extra, struct vgk_error *error);
bool vgk_track_add(struct vgk_track *track, double time, uint32_t value, struct vgk_error *error);
void vgk_track_free(struct vgk_track *track);

/* The index of the last of the sorted times that is at most `time`, or else 0. */
size_t vgk_times_find(const double *times, size_t count, double time);

static inline size_t vgk_track_find(const struct vgk_track *track, double time) {
    return vgk_times_find(track->times, track->count, time);
}

/* The same, but it costs little where the index is near the guess, which may be any number. */
size_t vgk_track_find_near(const struct vgk_track *track, size_t guess, double time);

/* Makes `kept`, which may be the track itself, the part from the value at `time` on. */
bool vgk_track_keep(struct vgk_track *kept, const struct vgk_track *track, double time,
                    struct vgk_error *error);

static inline void vgk_incident_add(struct vgk_incident *incident, double time, double size) {
    if (incident->count++ == 0)
        *incident = (struct vgk_incident){1, time, size};
}

static inline void vgk_incident_merge(struct vgk_incident *incident, struct vgk_incident later) {
    if (incident->count == 0)
        *incident = later;
    else
        incident->count += later.count;
}

#endif
