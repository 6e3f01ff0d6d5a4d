/* Adding findings to a report. */
#ifndef VGAKIT_MONITOR_FINDING_H
#define VGAKIT_MONITOR_FINDING_H

#include <math.h>
#include <vgakit/report.h>

/* Expected and measured start as nothing. In a full report it takes the place of the last of the
 * mildest findings, so that the verdict stays right. */
struct vgk_finding *vgk_report_add(struct vgk_report *report, enum vgk_finding_id id,
                                   enum vgk_severity severity, double time_ns);

#define VGK_SAY(field, ...) snprintf((field), sizeof(field), __VA_ARGS__)

static inline const char *vgk_plural(double count) {
    return fabs(count) == 1 ? "" : "s";
}

static inline const char *vgk_polarity_name(bool positive) {
    return positive ? "positive" : "negative";
}

/* "3 pixels right and 1 line up". At least one must not be 0. */
void vgk_describe_shift(char *text, size_t size, int x, int y);

/* "16.7 ms". */
void vgk_describe_time(char *text, size_t size, double time_ns);

#endif
