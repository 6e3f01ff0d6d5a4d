#include "monitor/finding.h"
#include <inttypes.h>
#include <string.h>

enum { PAGE_COLUMNS = 100 };

struct page {
    FILE *file;
    bool color;
};

static void write_colored(struct page page, const char *word, enum vgk_severity severity) {
    static const char *const escapes[] = {"\033[1;32m", "\033[1;33m", "\033[1;31m"};
    fprintf(page.file, "%s%s%s", page.color ? escapes[severity] : "", word,
            page.color ? "\033[0m" : "");
}

/* A piece of HDL in backquotes counts as one word. */
static int word_bytes(const char *text) {
    int size = 0;
    for (bool quoted = false; text[size] && (quoted || text[size] != ' '); size++)
        quoted ^= text[size] == '`';
    return size;
}

static void write_wrapped(FILE *file, const char *label, const char *text) {
    int column = fprintf(file, "  %s", label), indent = column;
    for (; *text; text += strspn(text, " ")) {
        int size = word_bytes(text);
        if (column > indent && column + 1 + size > PAGE_COLUMNS)
            column = fprintf(file, "\n%*s", indent, "") - 1;
        column += fprintf(file, "%s%.*s", column > indent ? " " : "", size, text);
        text += size;
    }
    fputc('\n', file);
}

static void write_row(struct page page, const char *label, const char *measured,
                      const char *expected) {
    fprintf(page.file, "  %-22s %12s", label, measured ? measured : "not proven");
    if (expected)
        fprintf(page.file, " %12s", expected);
    if (measured && expected && strcmp(measured, expected) != 0) {
        fputs("  ", page.file);
        write_colored(page, "<", VGK_WARNING);
    }
    fputc('\n', page.file);
}

static void write_count(struct page page, const char *label, int measured, int expected) {
    char left[16], right[16];
    VGK_SAY(left, "%d", measured);
    VGK_SAY(right, "%d", expected);
    write_row(page, label, measured == VGK_UNMEASURED ? nullptr : left,
              expected == VGK_UNMEASURED ? nullptr : right);
}

static void write_axis(struct page page, const char *const labels[4],
                       const struct vgk_axis_report *measured, const struct vgk_axis *mode) {
    write_count(page, labels[0], measured->total, mode ? mode->total : VGK_UNMEASURED);
    write_count(page, labels[1], measured->sync, mode ? mode->sync : VGK_UNMEASURED);
    write_row(page, labels[2],
              measured->sync_positive == VGK_UNMEASURED
                  ? nullptr
                  : vgk_polarity_name(measured->sync_positive),
              mode ? vgk_polarity_name(mode->sync_positive) : nullptr);
    if (mode)
        write_count(page, labels[3], measured->offset, 0);
}

static void write_rate(struct page page, const char *label, int decimals, double measured,
                       double expected) {
    char left[32] = "not known";
    if (!isnan(measured))
        VGK_SAY(left, "%.*f", decimals, measured);
    fprintf(page.file, "  %-22s %12s", label, left);
    if (!isnan(expected))
        fprintf(page.file, " %12.*f", decimals, expected);
    fputc('\n', page.file);
}

static void write_table(struct page page, const struct vgk_report *report) {
    static const char *const across[] = {"line, pixels", "hsync, pixels", "hsync polarity",
                                         "picture right, pixels"};
    static const char *const down[] = {"frame, lines", "vsync, lines", "vsync polarity",
                                       "picture down, lines"};
    const struct vgk_mode *mode = report->has_mode ? &report->mode : nullptr;
    fprintf(page.file, "%s, %" PRIu64 " complete frame%s\n", mode ? mode->name : "no known mode",
            report->frames, vgk_plural((double)report->frames));
    fprintf(page.file, "  %-22s %12s%s\n", "", "measured", mode ? "     expected" : "");
    write_axis(page, across, &report->h, mode ? &mode->h : nullptr);
    write_axis(page, down, &report->v, mode ? &mode->v : nullptr);
    write_count(page, "vsync after hsync, px", report->vsync_offset_px, VGK_UNMEASURED);
    double mode_hz = mode ? (double)mode->pixel_clock_hz : NAN;
    write_rate(page, "pixel clock, MHz", 3, report->pixel_clock_hz / 1e6, mode_hz / 1e6);
    write_rate(page, "refresh, Hz", 2, report->refresh_hz,
               mode ? mode_hz * (1 + mode->interlaced) / mode->h.total / mode->v.total : NAN);
    if (mode && report->frames &&
        (report->h.offset == VGK_UNMEASURED || report->v.offset == VGK_UNMEASURED))
        fputs("  Porches are not proven: that takes lit pixels on opposite edges, or a data "
              "enable.\n",
              page.file);
    fputc('\n', page.file);
}

static void write_finding(struct page page, const struct vgk_finding *finding) {
    write_colored(page, vgk_severity_name(finding->severity), finding->severity);
    fprintf(page.file, " %s", vgk_finding_name(finding->id));
    if (!isnan(finding->time_ns)) {
        char time[32];
        vgk_describe_time(time, sizeof time, finding->time_ns);
        fprintf(page.file, " at %s", time);
    }
    fputc('\n', page.file);
    write_wrapped(page.file, "", finding->message);
    write_wrapped(page.file, "hint: ", finding->hint);
}

void vgk_report_write(FILE *file, const struct vgk_report *report, bool color) {
    const struct page page = {file, color};
    if (report->h.total != VGK_UNMEASURED)
        write_table(page, report);
    for (size_t i = 0; i < report->finding_count; i++)
        write_finding(page, &report->findings[i]);
    enum vgk_verdict verdict = vgk_report_verdict(report);
    fputs("verdict: ", file);
    write_colored(page, vgk_verdict_name(verdict),
                  verdict == VGK_FAIL   ? VGK_ERROR
                  : verdict == VGK_WARN ? VGK_WARNING
                                        : VGK_NOTE);
    fputc('\n', file);
}
