#include "monitor/track.h"
#include "base/array.h"
#include <stdlib.h>
#include <string.h>

bool vgk_track_reserve(struct vgk_track *track, size_t extra, struct vgk_error *error) {
    size_t needed = track->count + extra, time_capacity = track->capacity;
    return VGK_RESERVE(track->times, time_capacity, needed, error) &&
           VGK_RESERVE(track->values, track->capacity, needed, error);
}

bool vgk_track_add(struct vgk_track *track, double time, uint32_t value, struct vgk_error *error) {
    if (!vgk_track_reserve(track, 1, error))
        return false;
    track->times[track->count] = time;
    track->values[track->count++] = value;
    return true;
}

void vgk_track_free(struct vgk_track *track) {
    free(track->times);
    free(track->values);
}

size_t vgk_times_find(const double *times, size_t count, double time) {
    size_t low = 0;
    for (; count > 1; count -= count / 2)
        low += times[low + count / 2] <= time ? count / 2 : 0;
    return low;
}

size_t vgk_track_find_near(const struct vgk_track *track, size_t guess, double time) {
    size_t low = guess < track->count ? guess : track->count - (track->count > 0), size = 1;
    for (; low > 0 && track->times[low] > time; low -= size < low ? size : low)
        size *= 2;
    for (; low + size < track->count && track->times[low + size] <= time; size *= 2)
        low += size;
    size = size < track->count - low ? size : track->count - low;
    return low + vgk_times_find(track->times + low, size, time);
}

bool vgk_track_keep(struct vgk_track *kept, const struct vgk_track *track, double time,
                    struct vgk_error *error) {
    size_t first = vgk_track_find(track, time), count = track->count - first;
    kept->count = 0;
    if (count == 0)
        return true;
    if (!vgk_track_reserve(kept, count, error))
        return false;
    memmove(kept->times, track->times + first, count * sizeof *kept->times);
    memmove(kept->values, track->values + first, count * sizeof *kept->values);
    kept->count = count;
    return true;
}
