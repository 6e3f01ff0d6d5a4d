#include "play.h"
#include <string.h>
#include <strings.h>
#include <vgakit/vcd_writer.h>

enum format { FORMAT_PNG, FORMAT_GIF, FORMAT_WAV, FORMAT_VCD };
static const char *const formats[] = {"png", "gif", "wav", "vcd"};

static const struct cli_option options[] = {
    {"script", "FILE", "inputs to play, one TIME INPUT VALUE a line, such as '4.2s sw5 1'"},
    {"until", "TIME", "run to this time with no window, as fast as possible"},
    {"from", "TIME", "start the saved frames, sound and pins at this time (default 0)"},
    {"output", "FILE",
     "frame.png for the last picture, f%03d.png for every frame, a .gif, a .wav of the sound or a "
     ".vcd of the video pins; may repeat"},
    {"to", "png|gif|wav|vcd", "the format where the name does not say"},
    {"json", nullptr, "print the state at the end"},
    {"clk", nullptr, "add the pixel clock to a .vcd, which makes it far larger"},
    {"ship", "FILE", "a 32x32 PNG or .mem mask for the ship, facing up"},
    {"flame", "FILE", "a 32x32 PNG or .mem mask for the flame, with the ship above it"},
    {},
};

struct job {
    const struct cli_args *args;
    const struct vgk_system_info *info;
    struct vgk_script script;
    struct vgk_playback playback;
    struct vgk_recording *recording; /* nullptr where no frames are saved */
    uint32_t ship_rows[VGK_SPRITE_SIDE], flame_rows[VGK_SPRITE_SIDE];
};

static bool choose_system(struct job *job, struct vgk_error *error) {
    const char *names[VGK_SYSTEM_COUNT];
    for (enum vgk_system_id id = 0; id < VGK_SYSTEM_COUNT; id++) {
        job->info = vgk_system_describe(id);
        names[id] = job->info->name;
        if (strcasecmp(names[id], job->args->operands[0]) == 0) {
            vgk_player_init(&job->playback.player, id, &job->script);
            return true;
        }
    }
    return vgk_fail_unknown(error, "system", job->args->operands[0], names, VGK_COUNT(names));
}

static bool read_times(struct job *job, struct vgk_error *error) {
    struct vgk_playback *playback = &job->playback;
    playback->until_ps = VGK_PLAYBACK_MAX_PS;
    return cli_time_ps(job->args, "from", &playback->from_ps, error) &&
           cli_time_ps(job->args, "until", &playback->until_ps, error) &&
           vgk_playback_check(playback, error);
}

static bool read_script(struct job *job, struct vgk_error *error) {
    const char *path = cli_text(job->args, "script");
    return !path ||
           (vgk_outputs_protect(job->args->outputs, path, error) &&
            vgk_script_read(path, job->info->inputs, job->info->input_count, &job->script, error));
}

static bool read_mask(const struct job *job, const char *option, uint32_t *rows,
                      const uint32_t **chosen, struct vgk_error *error) {
    const char *path = cli_text(job->args, option);
    if (!path)
        return true;
    if (job->playback.player.system.id != VGK_SYSTEM_SHIP) {
        vgk_fail(error, "--%s: %s has no %s", option, job->info->name, option);
        return vgk_hint(error, "it goes with 'vgakit play ship'");
    }
    if (!vgk_outputs_protect(job->args->outputs, path, error) ||
        !vgk_sprite_read(path, rows, error))
        return false;
    static const uint32_t empty[VGK_SPRITE_SIDE];
    if (memcmp(rows, empty, sizeof empty) == 0)
        cli_note("%s has no set bit, so the %s is invisible; draw it bright on dark, or on a "
                 "transparent background",
                 path, option);
    *chosen = rows;
    return true;
}

static bool read_art(struct job *job, struct vgk_error *error) {
    struct vgk_ship_desc desc = {};
    if (!read_mask(job, "ship", job->ship_rows, &desc.ship_rows, error) ||
        !read_mask(job, "flame", job->flame_rows, &desc.flame_rows, error))
        return false;
    if (desc.ship_rows || desc.flame_rows)
        vgk_ship_init(&job->playback.player.system.as.ship, &desc);
    return true;
}

static bool claim_output(struct job *job, const char *path, struct vgk_error *error) {
    const struct cli_args *args = job->args;
    size_t format;
    if (!cli_output_format(args, path, formats, VGK_COUNT(formats), &format, error))
        return false;
    if (format == FORMAT_WAV && !job->info->has_sound)
        cli_note("%s makes no sound, so %s is silent", job->info->name, path);
    if (format == FORMAT_WAV || format == FORMAT_VCD)
        return vgk_outputs_claim(args->outputs, path, error);
    if (!job->recording)
        job->recording = vgk_recording_new(args->outputs, error);
    return job->recording && vgk_recording_add_path(job->recording, path, formats[format], error);
}

static bool write_waveform(const struct job *job, FILE *file, struct vgk_error *error) {
    struct vgk_vcd_desc signals = {.color_bits = 4};
    if (cli_has(job->args, "clk"))
        signals.pixel_clock_hz = vgk_mode_find(job->info->mode)->pixel_clock_hz;
    struct vgk_vcd_writer *writer = vgk_vcd_writer_new(file, &signals, error);
    bool written =
        writer && vgk_playback_send_pins(&job->playback, vgk_vcd_writer_feed, writer, error);
    vgk_vcd_writer_close(writer);
    return written;
}

static bool write_sound_or_pins(struct job *job, const char *path, struct vgk_error *error) {
    size_t format;
    if (!cli_output_format(job->args, path, formats, VGK_COUNT(formats), &format, error))
        return false;
    if (format != FORMAT_WAV && format != FORMAT_VCD)
        return true;
    FILE *file = vgk_outputs_open(job->args->outputs, path, error);
    if (!file)
        return false;
    bool written = format == FORMAT_WAV ? vgk_playback_write_wav(&job->playback, file, error)
                                        : write_waveform(job, file, error);
    return vgk_outputs_close(job->args->outputs, file, error) && written;
}

static bool each_output(struct job *job,
                        bool (*handle)(struct job *job, const char *path, struct vgk_error *error),
                        struct vgk_error *error) {
    const char *path;
    for (size_t i = 0; (path = cli_nth(job->args, "output", i)); i++)
        if (!handle(job, path, error))
            return false;
    return true;
}

static bool save(struct job *job, struct vgk_error *error) {
    bool saved = (!job->recording || (vgk_playback_record(&job->playback, job->recording, error) &&
                                      vgk_recording_finish(job->recording, error))) &&
                 each_output(job, write_sound_or_pins, error);
    cli_progress_end();
    return saved;
}

/* A run with no window and no output would have nothing else to show for itself. */
static bool print_state(const struct job *job, struct vgk_error *error) {
    const struct cli_args *args = job->args;
    if (!cli_has(args, "json") && (cli_has(args, "output") || !cli_has(args, "until")))
        return true;
    struct vgk_player player = job->playback.player;
    vgk_player_run_to(&player, vgk_player_clock_at(&player, job->playback.until_ps));
    return cli_print_json(play_state_json(&player), error);
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    struct job job = {.args = args, .playback = {.progress = cli_progress}};
    bool done = choose_system(&job, error) && read_times(&job, error) && read_script(&job, error) &&
                read_art(&job, error) && each_output(&job, claim_output, error) &&
                (cli_has(args, "until") || play_live(&job.playback, &job.script, error)) &&
                save(&job, error) && print_state(&job, error) &&
                vgk_outputs_commit(args->outputs, error);
    vgk_recording_free(job.recording);
    vgk_script_free(&job.script);
    return done ? CLI_OK : CLI_FAILED;
}

const struct cli_command play_command = {
    .name = "play",
    .summary = "play one of the four reference systems",
    .usage = "mole|ship|osmosis|snake [OPTION]...",
    .description =
        "Runs a clock-accurate model of a small FPGA game. It opens a window with keys, sound and "
        "the board's LEDs and digits, and prints which keys do what. Outputs are then written when "
        "the window closes. With --until it needs no display.\n"
        "A script sets the inputs. mole has sw0 to sw15 and reset. ship has left, right, up and "
        "down. osmosis has start, left, right, randomize, time, show_timer and open_both. snake "
        "has up, down, left, right, pause and reset.",
    .examples = "vgakit play ship  # a window, keys and sound\n"
                "vgakit play mole --script keys.txt --until 5s -o frame.png --json  # no window\n"
                "vgakit play ship --script keys.txt --until 2s -o run.gif -o run.wav  "
                "# an animation and its sound\n"
                "vgakit play osmosis --until 50ms -o pins.vcd  # a waveform for 'vgakit check'",
    .options = {options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
