#include "verdict.h"
#include <vgakit/wave.h>

static const struct cli_option options[] = {
    {"list-signals", nullptr, "print the file's signals and stop"},
    {},
};

static bool print_signals_json(const struct vgk_wave *wave, struct vgk_error *error) {
    json_t *list = json_array();
    for (size_t i = 0; i < vgk_wave_signal_count(wave); i++) {
        struct vgk_wave_signal signal = vgk_wave_signal_at(wave, i);
        json_t *item =
            json_pack("{so si}", "name", cli_json_text(signal.name), "width", signal.width);
        list = cli_json_append(list, item);
    }
    return cli_print_json(json_pack("{so}", "signals", list), error);
}

static enum cli_status list_signals(const struct cli_args *args, const struct vgk_wave *wave,
                                    struct vgk_error *error) {
    if (cli_has(args, "json"))
        return print_signals_json(wave, error) ? CLI_OK : CLI_FAILED;
    for (size_t i = 0; i < vgk_wave_signal_count(wave); i++) {
        struct vgk_wave_signal signal = vgk_wave_signal_at(wave, i);
        printf("%4d  %s\n", signal.width, signal.name);
    }
    return CLI_OK;
}

struct reading {
    const struct vgk_wave *wave;
    struct vgk_monitor *monitor;
};

static bool feed(void *user, const struct vgk_pins *changes, size_t count,
                 struct vgk_error *error) {
    const struct reading *reading = user;
    cli_progress(vgk_wave_progress(reading->wave), vgk_monitor_status(reading->monitor).frames);
    return vgk_monitor_feed(reading->monitor, changes, count, error);
}

static enum cli_status judge(const struct cli_args *args, struct vgk_wave *wave,
                             struct verdict *verdict, struct vgk_error *error) {
    struct vgk_pin_names request = verdict_requested_pins(args), chosen;
    struct vgk_monitor_desc desc = {};
    if (!vgk_wave_choose(wave, &request, &chosen, &desc.source, error))
        return CLI_FAILED;
    struct reading reading = {wave, verdict_start(verdict, &desc, error)};
    if (!reading.monitor || !vgk_wave_read(wave, feed, &reading, error))
        return CLI_FAILED;
    const char *note;
    for (size_t i = 0; (note = vgk_wave_note(wave, i)); i++)
        verdict_note(verdict, "%s", note);
    return verdict_finish(verdict, &chosen, nullptr, error);
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    const char *path = args->operands[0];
    if (!vgk_outputs_protect(args->outputs, path, error))
        return CLI_FAILED;
    struct verdict *verdict = verdict_new(args, error);
    struct vgk_wave *wave = verdict ? vgk_wave_open(path, error) : nullptr;
    enum cli_status status = CLI_FAILED;
    if (wave) {
        status = cli_has(args, "list-signals") ? list_signals(args, wave, error)
                                               : judge(args, wave, verdict, error);
        vgk_wave_close(wave);
    }
    verdict_free(verdict);
    return status;
}

const struct cli_command check_command = {
    .name = "check",
    .summary = "judge a waveform, and show its picture",
    .usage = "FILE [OPTION]...",
    .description =
        "Shows what a monitor would make of a recorded VGA signal, and says what is wrong with it. "
        "It finds the syncs, the color, the pixel clock and the mode by itself.\n"
        "FILE is a VCD (plain, gzip, xz or zstd), an FST, a sigrok .sr, a logic analyzer's CSV or "
        "a text log, or - for standard input.\n"
        "The exit status is 1 where the signal has an error, and 2 where it could not be read.",
    .examples = "vgakit check dump.vcd -o frame.png  # the verdict and the last frame\n"
                "vgakit check dump.vcd --raster -o raster.png  # where the picture sits\n"
                "vgakit check dump.vcd --expect golden.png --strict  # in CI",
    .options = {verdict_options, options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
