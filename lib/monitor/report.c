#include "monitor/finding.h"
#include <stdlib.h>
#include <strings.h>

static const char *const finding_names[VGK_FINDING_ID_COUNT] = {
    [VGK_FINDING_H_TOTAL] = "h-total",
    [VGK_FINDING_V_TOTAL] = "v-total",
    [VGK_FINDING_H_SYNC] = "h-sync",
    [VGK_FINDING_V_SYNC] = "v-sync",
    [VGK_FINDING_H_POLARITY] = "h-polarity",
    [VGK_FINDING_V_POLARITY] = "v-polarity",
    [VGK_FINDING_PICTURE_OFFSET] = "picture-offset",
    [VGK_FINDING_COLOR_IN_BLANKING] = "color-in-blanking",
    [VGK_FINDING_ACTIVE_SIZE] = "active-size",
    [VGK_FINDING_CLOCK_RATE] = "clock-rate",
    [VGK_FINDING_VSYNC_PHASE] = "vsync-phase",
    [VGK_FINDING_UNSTABLE] = "unstable",
    [VGK_FINDING_GLITCH] = "glitch",
    [VGK_FINDING_UNKNOWN_VALUE] = "unknown-value",
    [VGK_FINDING_NO_SYNC] = "no-sync",
    [VGK_FINDING_TOO_SHORT] = "too-short",
    [VGK_FINDING_UNKNOWN_MODE] = "unknown-mode",
    [VGK_FINDING_MODE_CHANGE] = "mode-change",
    [VGK_FINDING_PICTURE_MISMATCH] = "picture-mismatch",
};

const char *vgk_finding_name(enum vgk_finding_id id) {
    return finding_names[id];
}

const char *vgk_severity_name(enum vgk_severity severity) {
    return severity == VGK_ERROR ? "error" : severity == VGK_WARNING ? "warning" : "note";
}

const char *vgk_verdict_name(enum vgk_verdict verdict) {
    return verdict == VGK_FAIL ? "fail" : verdict == VGK_WARN ? "warn" : "pass";
}

bool vgk_finding_parse(const char *name, enum vgk_finding_id *id, struct vgk_error *error) {
    for (int i = 0; i < VGK_FINDING_ID_COUNT; i++) {
        if (strcasecmp(name, finding_names[i]) == 0) {
            *id = (enum vgk_finding_id)i;
            return true;
        }
    }
    return vgk_fail_unknown(error, "finding", name, finding_names, VGK_FINDING_ID_COUNT);
}

void vgk_report_allow(struct vgk_report *report, enum vgk_finding_id id) {
    for (size_t i = 0; i < report->finding_count; i++) {
        if (report->findings[i].id == id)
            report->findings[i].severity = VGK_NOTE;
    }
}

enum vgk_verdict vgk_report_verdict(const struct vgk_report *report) {
    enum vgk_verdict verdict = VGK_PASS;
    for (size_t i = 0; i < report->finding_count; i++) {
        if (report->findings[i].severity == VGK_ERROR)
            return VGK_FAIL;
        if (report->findings[i].severity == VGK_WARNING)
            verdict = VGK_WARN;
    }
    return verdict;
}

struct vgk_finding *vgk_report_add(struct vgk_report *report, enum vgk_finding_id id,
                                   enum vgk_severity severity, double time_ns) {
    size_t place = report->finding_count;
    if (place < VGK_MAX_FINDINGS) {
        report->finding_count++;
    } else {
        place = 0;
        for (size_t i = 0; i < VGK_MAX_FINDINGS; i++)
            place = report->findings[i].severity <= report->findings[place].severity ? i : place;
    }
    report->findings[place] = (struct vgk_finding){id, severity, .expected.number = NAN,
                                                   .measured.number = NAN, .time_ns = time_ns};
    return &report->findings[place];
}

void vgk_describe_shift(char *text, size_t size, int x, int y) {
    char across[48] = "", down[48] = "";
    if (x)
        VGK_SAY(across, "%d pixel%s %s", abs(x), vgk_plural(x), x > 0 ? "right" : "left");
    if (y)
        VGK_SAY(down, "%d line%s %s", abs(y), vgk_plural(y), y > 0 ? "down" : "up");
    snprintf(text, size, "%s%s%s", across, x && y ? " and " : "", down);
}

void vgk_describe_time(char *text, size_t size, double time_ns) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; time_ns >= 1000 && unit + 1 < VGK_COUNT(units); unit++)
        time_ns /= 1000;
    snprintf(text, size, "%.6g %s", time_ns, units[unit]);
}
