#include "verdict.h"
#include "report_json.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/compare.h>
#include <vgakit/mode_text.h>
#include <vgakit/path.h>
#include <vgakit/png_file.h>
#include <vgakit/recording.h>

const struct cli_option verdict_options[] = {
    {"output", "FILE",
     "frame.png is the last complete frame, f%03d.png is every frame, run.gif is an animation"},
    {"to", "png|gif", "the format for -o -"},
    {"raster", nullptr, "draw the whole raster, with the syncs, the porches and the window marked"},
    {"expect", "FILE", "fail unless the last frame equals this PNG"},
    {"diff", "FILE",
     "where a mismatch is drawn; by default beside the first output, else in this folder, as "
     "NAME_diff.png"},
    {"mode", "MODE", "judge against this mode, and not the nearest one"},
    {"clock", "HZ", "the real frequency of the design's input clock"},
    {"strict", nullptr, "exit with 1 on a warning too"},
    {"allow", "ID", "turn a finding into a note; may repeat, or list several with commas"},
    {"json", nullptr, "print the report as JSON"},
    {"hsync", "SIGNAL", "a name, or a slice such as uo_out[7]"},
    {"vsync", "SIGNAL", "the same"},
    {"red", "SIGNAL", "a name, a slice, or several with commas, top bit first"},
    {"green", "SIGNAL", "the same"},
    {"blue", "SIGNAL", "the same"},
    {"rgb", "SIGNAL", "one packed color bus, red in the top bits"},
    {"de", "SIGNAL", "the data enable"},
    {"blank", "SIGNAL", "the blanking pin of a video DAC"},
    {"clk", "SIGNAL", "the input clock"},
    {},
};

struct verdict {
    const struct cli_args *args;
    struct vgk_mode mode;
    uint64_t clock_hz;
    bool allowed[VGK_FINDING_ID_COUNT];
    char diff_path[4096];
    struct vgk_image expected, frame;
    struct vgk_recording *recording;
    struct vgk_monitor_desc caller;
    struct vgk_monitor *monitor;
    json_t *notes; /* nullptr once memory has run out */
    struct vgk_report report;
};

static bool read_allowed(struct verdict *verdict, struct vgk_error *error) {
    const char *list;
    for (size_t i = 0; (list = cli_nth(verdict->args, "allow", i)); i++) {
        do {
            char name[64];
            int size = (int)strcspn(list, ",");
            snprintf(name, sizeof name, "%.*s", size, list);
            enum vgk_finding_id id;
            if (!vgk_finding_parse(name, &id, error))
                return vgk_fail_at(error, "--allow");
            verdict->allowed[id] = true;
            list += size + (list[size] == ',');
        } while (*list);
    }
    return true;
}

static bool claim_pictures(struct verdict *verdict, struct vgk_error *error) {
    static const char *const formats[] = {"png", "gif"};
    const struct cli_args *args = verdict->args;
    const char *path;
    for (size_t i = 0; (path = cli_nth(args, "output", i)); i++) {
        size_t format;
        if (!cli_output_format(args, path, formats, VGK_COUNT(formats), &format, error) ||
            !vgk_recording_add_path(verdict->recording, path, formats[format], error))
            return false;
    }
    return true;
}

/* The default name is claimed only on a mismatch, so that a match needs no writable folder. */
static bool prepare_comparison(struct verdict *verdict, struct vgk_error *error) {
    const struct cli_args *args = verdict->args;
    const char *expected = cli_text(args, "expect"), *diff = cli_text(args, "diff");
    if (diff && !expected) {
        vgk_fail(error, "--diff needs --expect");
        return vgk_hint(error, "name the picture to compare with, as in --expect golden.png");
    }
    if (!expected)
        return true;
    const char *model = cli_nth(args, "output", 0);
    if (!model || strchr(model, '%') || !*vgk_path_extension(model))
        model = vgk_path_name(expected);
    const char *extension = vgk_path_extension(model);
    int stem = (int)(extension - model) - (*extension != '\0');
    if (diff)
        snprintf(verdict->diff_path, sizeof verdict->diff_path, "%s", diff);
    else
        snprintf(verdict->diff_path, sizeof verdict->diff_path, "%.*s_diff.png", stem, model);
    return vgk_outputs_protect(args->outputs, expected, error) &&
           vgk_png_read(expected, &verdict->expected, error) &&
           (!diff || vgk_outputs_claim(args->outputs, diff, error));
}

struct verdict *verdict_new(const struct cli_args *args, struct vgk_error *error) {
    struct verdict *verdict = calloc(1, sizeof *verdict);
    if (!verdict) {
        vgk_fail_memory(error);
        return nullptr;
    }
    verdict->args = args;
    verdict->notes = json_array();
    verdict->recording = vgk_recording_new(args->outputs, error);
    const char *mode = cli_text(args, "mode");
    if (verdict->recording && (!mode || vgk_mode_parse(mode, &verdict->mode, error)) &&
        cli_hz(args, "clock", &verdict->clock_hz, error) && read_allowed(verdict, error) &&
        prepare_comparison(verdict, error) && claim_pictures(verdict, error))
        return verdict;
    verdict_free(verdict);
    return nullptr;
}

void verdict_free(struct verdict *verdict) {
    if (!verdict)
        return;
    vgk_monitor_free(verdict->monitor);
    vgk_recording_free(verdict->recording);
    vgk_image_free(&verdict->expected);
    vgk_image_free(&verdict->frame);
    json_decref(verdict->notes);
    free(verdict);
}

struct vgk_pin_names verdict_requested_pins(const struct cli_args *args) {
    return (struct vgk_pin_names){
        .hsync = cli_text(args, "hsync"),
        .vsync = cli_text(args, "vsync"),
        .red = cli_text(args, "red"),
        .green = cli_text(args, "green"),
        .blue = cli_text(args, "blue"),
        .rgb = cli_text(args, "rgb"),
        .de = cli_text(args, "de"),
        .blank = cli_text(args, "blank"),
        .clock = cli_text(args, "clk"),
    };
}

static bool record_frame(struct verdict *verdict, struct vgk_error *error) {
    enum vgk_view view = cli_has(verdict->args, "raster") ? VGK_VIEW_RASTER : VGK_VIEW_PICTURE;
    return vgk_monitor_draw(verdict->monitor, view, &verdict->frame, error) &&
           vgk_recording_add_frame(verdict->recording, &verdict->frame,
                                   vgk_monitor_status(verdict->monitor).frame_s, error);
}

static bool on_frame(void *user, const struct vgk_monitor *monitor, struct vgk_error *error) {
    struct verdict *verdict = user;
    return (!vgk_recording_wants_every_frame(verdict->recording) || record_frame(verdict, error)) &&
           (!verdict->caller.on_frame ||
            verdict->caller.on_frame(verdict->caller.user, monitor, error));
}

struct vgk_monitor *verdict_start(struct verdict *verdict, const struct vgk_monitor_desc *desc,
                                  struct vgk_error *error) {
    struct vgk_monitor_desc ours = verdict->caller = *desc;
    if (!ours.mode && cli_has(verdict->args, "mode"))
        ours.mode = &verdict->mode;
    if (!ours.clock_hz)
        ours.clock_hz = verdict->clock_hz;
    ours.on_frame = on_frame;
    ours.user = verdict;
    vgk_monitor_free(verdict->monitor);
    verdict->monitor = vgk_monitor_new(&ours, error);
    return verdict->monitor;
}

void verdict_note(struct verdict *verdict, const char *format, ...) {
    char text[VGK_ERROR_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    verdict->notes = cli_json_append(verdict->notes, cli_json_text(text));
}

static bool save_pictures(struct verdict *verdict, struct vgk_error *error) {
    if (!cli_has(verdict->args, "output"))
        return true;
    if (verdict->report.frames == 0)
        verdict_note(verdict, "no picture was written: the signal holds no complete frame");
    else if (!vgk_recording_wants_every_frame(verdict->recording) && !record_frame(verdict, error))
        return false;
    return vgk_recording_finish(verdict->recording, error);
}

static bool save_diff(struct verdict *verdict, struct vgk_error *error) {
    struct vgk_image diff = {};
    FILE *file = vgk_outputs_open(verdict->args->outputs, verdict->diff_path, error);
    bool done = file && vgk_compare_draw(&verdict->frame, &verdict->expected, &diff, error) &&
                vgk_png_write(file, &diff, error);
    vgk_image_free(&diff);
    verdict_note(verdict, "%s shows the pixels that differ in red", verdict->diff_path);
    return done;
}

static bool compare(struct verdict *verdict, struct vgk_error *error) {
    if (!verdict->expected.pixels)
        return true;
    bool has_frame = verdict->report.frames > 0;
    if (has_frame && !vgk_monitor_draw(verdict->monitor, VGK_VIEW_PICTURE, &verdict->frame, error))
        return false;
    return vgk_compare_judge(&verdict->report, has_frame ? &verdict->frame : nullptr,
                             &verdict->expected) ||
           !has_frame || save_diff(verdict, error);
}

static void print_text(const struct verdict *verdict, const struct vgk_pin_names *chosen) {
    bool taken = cli_output_takes_stdout(verdict->args) || strcmp(verdict->diff_path, "-") == 0;
    FILE *file = taken ? stderr : stdout;
    const char *const roles[][2] = {
        {"hsync", chosen->hsync}, {"vsync", chosen->vsync}, {"red", chosen->red},
        {"green", chosen->green}, {"blue", chosen->blue},   {"de", chosen->de},
        {"blank", chosen->blank}, {"clock", chosen->clock},
    };
    for (size_t i = 0; i < VGK_COUNT(roles); i++) {
        if (roles[i][1])
            fprintf(file, "%-6s %s\n", roles[i][0], roles[i][1]);
    }
    fputc('\n', file);
    vgk_report_write(file, &verdict->report, cli_use_color(file));
}

static bool print_json(const struct verdict *verdict, const struct vgk_pin_names *chosen,
                       json_t *extra, struct vgk_error *error) {
    json_t *object = report_json(&verdict->report, chosen);
    if (json_object_set(object, "notes", verdict->notes) == 0 &&
        (!extra || json_object_update(object, extra) == 0))
        return cli_print_json(object, error);
    json_decref(object);
    return vgk_fail_memory(error);
}

static bool conclude(struct verdict *verdict, const struct vgk_pin_names *chosen, json_t *extra,
                     struct vgk_error *error) {
    if (!vgk_monitor_finish(verdict->monitor, &verdict->report, error) ||
        !save_pictures(verdict, error) || !compare(verdict, error) ||
        !(verdict->notes || vgk_fail_memory(error)) ||
        !vgk_outputs_commit(verdict->args->outputs, error))
        return false;
    for (int id = 0; id < VGK_FINDING_ID_COUNT; id++) {
        if (verdict->allowed[id])
            vgk_report_allow(&verdict->report, (enum vgk_finding_id)id);
    }
    cli_progress_end();
    for (size_t i = 0; i < json_array_size(verdict->notes); i++)
        cli_note("%s", json_string_value(json_array_get(verdict->notes, i)));
    if (cli_has(verdict->args, "json"))
        return print_json(verdict, chosen, extra, error);
    print_text(verdict, chosen);
    return true;
}

enum cli_status verdict_finish(struct verdict *verdict, const struct vgk_pin_names *chosen,
                               json_t *extra, struct vgk_error *error) {
    bool done = conclude(verdict, chosen, extra, error);
    json_decref(extra);
    if (!done)
        return CLI_FAILED;
    enum vgk_verdict result = vgk_report_verdict(&verdict->report);
    return result == VGK_FAIL || (result == VGK_WARN && cli_has(verdict->args, "strict"))
               ? CLI_WRONG
               : CLI_OK;
}
