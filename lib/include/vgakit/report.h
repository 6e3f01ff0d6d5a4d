/* What the monitor measured and found. What was not measured is VGK_UNMEASURED, or NAN. */
#ifndef VGAKIT_REPORT_H
#define VGAKIT_REPORT_H

#include <limits.h>
#include <stdio.h>
#include <vgakit/error.h>
#include <vgakit/mode.h>

VGK_BEGIN_DECLS

#define VGK_UNMEASURED INT_MIN
#define VGK_MAX_FINDINGS 64

enum vgk_severity { VGK_NOTE, VGK_WARNING, VGK_ERROR };
enum vgk_verdict { VGK_PASS, VGK_WARN, VGK_FAIL };

enum vgk_finding_id {
    VGK_FINDING_H_TOTAL,
    VGK_FINDING_V_TOTAL,
    VGK_FINDING_H_SYNC,
    VGK_FINDING_V_SYNC,
    VGK_FINDING_H_POLARITY,
    VGK_FINDING_V_POLARITY,
    VGK_FINDING_PICTURE_OFFSET,
    VGK_FINDING_COLOR_IN_BLANKING,
    VGK_FINDING_ACTIVE_SIZE,
    VGK_FINDING_CLOCK_RATE,
    VGK_FINDING_VSYNC_PHASE,
    VGK_FINDING_UNSTABLE,
    VGK_FINDING_GLITCH,
    VGK_FINDING_UNKNOWN_VALUE,
    VGK_FINDING_NO_SYNC,
    VGK_FINDING_TOO_SHORT,
    VGK_FINDING_UNKNOWN_MODE,
    VGK_FINDING_MODE_CHANGE,
    VGK_FINDING_PICTURE_MISMATCH,
    VGK_FINDING_ID_COUNT
};

/* A number, or a word where text is not empty, or nothing where the number is NAN as well. */
struct vgk_value {
    double number;
    char text[32];
};

struct vgk_finding {
    enum vgk_finding_id id;
    enum vgk_severity severity;
    struct vgk_value expected, measured;
    double time_ns;    /* when it first happened */
    char message[384]; /* what is wrong, and what a monitor would show */
    char hint[384];    /* the likely cause in the HDL */
};

struct vgk_axis_report {
    int total, sync;
    int sync_positive; /* 0 or 1 */
    int offset;        /* of the picture from the mode's window: right and down are positive */
};

/* The measurements are those of the last steady stretch. The findings cover the whole run. */
struct vgk_report {
    bool has_mode;
    struct vgk_mode mode;
    uint64_t frames;        /* complete pictures */
    double picture_time_ns; /* when the last of them starts */
    double pixel_clock_hz, refresh_hz;
    struct vgk_axis_report h, v;
    int vsync_offset_px;
    size_t finding_count;
    struct vgk_finding findings[VGK_MAX_FINDINGS];
};

/* Names such as "h-total", "warning" and "pass". */
VGK_API const char *vgk_finding_name(enum vgk_finding_id id);
VGK_API const char *vgk_severity_name(enum vgk_severity severity);
VGK_API const char *vgk_verdict_name(enum vgk_verdict verdict);
VGK_API bool vgk_finding_parse(const char *name, enum vgk_finding_id *id, struct vgk_error *error);

/* Turns the findings with this id into notes. */
VGK_API void vgk_report_allow(struct vgk_report *report, enum vgk_finding_id id);
VGK_API enum vgk_verdict vgk_report_verdict(const struct vgk_report *report);

/* The table, the findings and the verdict as text. With color, it holds terminal escapes. */
VGK_API void vgk_report_write(FILE *file, const struct vgk_report *report, bool color);

VGK_END_DECLS

#endif
