#include "report_json.h"
#include <math.h>

static json_t *count_json(int count) {
    return count == VGK_UNMEASURED ? json_null() : json_integer(count);
}

/* A whole number prints as one. */
static json_t *number_json(double number) {
    if (!isfinite(number))
        return json_null();
    return number == round(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static json_t *value_json(const struct vgk_value *value) {
    return value->text[0] ? cli_json_text(value->text) : number_json(value->number);
}

static json_t *axis_json(const struct vgk_axis_report *axis) {
    const char *polarity = axis->sync_positive ? "positive" : "negative";
    return json_pack("{so so ss?}", "total", count_json(axis->total), "sync",
                     count_json(axis->sync), "polarity",
                     axis->sync_positive == VGK_UNMEASURED ? nullptr : polarity);
}

static json_t *offset_json(const struct vgk_report *report) {
    if (report->h.offset == VGK_UNMEASURED && report->v.offset == VGK_UNMEASURED)
        return json_null();
    return json_pack("{so so}", "x", count_json(report->h.offset), "y",
                     count_json(report->v.offset));
}

static json_t *findings_json(const struct vgk_report *report) {
    json_t *list = json_array();
    for (size_t i = 0; i < report->finding_count; i++) {
        const struct vgk_finding *finding = &report->findings[i];
        json_t *item =
            json_pack("{ss ss so so so so so}", "id", vgk_finding_name(finding->id), "severity",
                      vgk_severity_name(finding->severity), "expected",
                      value_json(&finding->expected), "measured", value_json(&finding->measured),
                      "time_ns", number_json(round(finding->time_ns)), "message",
                      cli_json_text(finding->message), "hint", cli_json_text(finding->hint));
        list = cli_json_append(list, item);
    }
    return list;
}

static json_t *signals_json(const struct vgk_pin_names *names) {
    return json_pack("{so so so so so so so so}", "hsync", cli_json_text(names->hsync), "vsync",
                     cli_json_text(names->vsync), "red", cli_json_text(names->red), "green",
                     cli_json_text(names->green), "blue", cli_json_text(names->blue), "de",
                     cli_json_text(names->de), "blank", cli_json_text(names->blank), "clock",
                     cli_json_text(names->clock));
}

json_t *report_json(const struct vgk_report *report, const struct vgk_pin_names *chosen) {
    return json_pack("{ss so sI so so so so so so so so}", "verdict",
                     vgk_verdict_name(vgk_report_verdict(report)), "mode",
                     cli_json_text(report->has_mode ? report->mode.name : nullptr), "frames",
                     (json_int_t)report->frames, "signals", signals_json(chosen), "pixel_clock_hz",
                     number_json(round(report->pixel_clock_hz)), "refresh_hz",
                     number_json(round(report->refresh_hz * 100) / 100), "vsync_offset_px",
                     count_json(report->vsync_offset_px), "h", axis_json(&report->h), "v",
                     axis_json(&report->v), "picture_offset", offset_json(report), "findings",
                     findings_json(report));
}
