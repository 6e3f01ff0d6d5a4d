#include "check/verdict.h"
#include "live.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/mode_text.h>
#include <vgakit/os.h>

static const struct cli_option options[] = {
    {"top", "NAME", "the top module or entity"},
    {"frames", "N", "how many frames to run; by default 2, or to the script's end"},
    {"until", "TIME", "run for this much simulated time, such as 1.5s"},
    {"script", "FILE", "changes of the inputs, one 'TIME INPUT VALUE' a line"},
    {"set", "INPUT=VALUE", "hold an input, or one bit of it, at a level; may repeat"},
    {"window", nullptr, "play the design live, with keys on its inputs"},
    {"key", "KEY=INPUT", "in the window, such as Left=btnL; may repeat"},
    {"board", "BOARD", "take the input clock's frequency from this board"},
    {"reset", "INPUT", "the reset, such as rst or KEY[0], or none"},
    {"reset-level", "high|low", "the level at which it resets"},
    {"simulator", "verilator|icarus", "Verilator is much faster, and Icarus shows unknown values"},
    {"include", "DIR", "another folder of modules, includes and memory files; may repeat"},
    {"define", "NAME[=TEXT]", "a Verilog macro; may repeat"},
    {"param", "NAME=VALUE", "a parameter or generic of the top; may repeat"},
    {"rom", "MODULE=FILE", "the .coe or .mif of a vendor's ROM block; may repeat"},
    {"rom-latency", "N", "such a block's clocks from address to data; by default its .xci's, or 1"},
    {"limit", "TIME", "give up after this long with no frame; 250ms, or 100ms in Icarus"},
    {},
};

struct job {
    const struct cli_args *args;
    const char **lists; /* all of desc's lists, one after the other */
    size_t listed;
    struct vgk_mode mode;
    struct vgk_sim_desc desc;
    struct vgk_sim *sim;
    struct verdict *verdict;
};

static const char *const *list_option(struct job *job, const char *name) {
    const char **list = job->lists + job->listed;
    for (size_t i = 0; (job->lists[job->listed++] = cli_nth(job->args, name, i)); i++) {
    }
    return list;
}

static bool read_lists(struct job *job, struct vgk_error *error) {
    const struct cli_args *args = job->args;
    job->lists = calloc(args->operand_count + args->given_count + 6, sizeof *job->lists);
    if (!job->lists)
        return vgk_fail_memory(error);
    memcpy(job->lists, args->operands, args->operand_count * sizeof *job->lists);
    job->listed = args->operand_count + 1;
    job->desc.paths = job->lists;
    job->desc.search_folders = list_option(job, "include");
    job->desc.defines = list_option(job, "define");
    job->desc.parameters = list_option(job, "param");
    job->desc.settings = list_option(job, "set");
    job->desc.roms = list_option(job, "rom");
    return true;
}

static void announce_build(void *, const char *program) {
    if (vgk_os_is_terminal(stderr))
        fprintf(stderr, "building with %s\n", program);
}

static bool read_options(struct job *job, struct vgk_error *error) {
    const struct cli_args *args = job->args;
    struct vgk_sim_desc *desc = &job->desc;
    *desc = (struct vgk_sim_desc){.top = cli_text(args, "top"),
                                  .pins = verdict_requested_pins(args),
                                  .reset = cli_text(args, "reset"),
                                  .script_path = cli_text(args, "script"),
                                  .live = cli_has(args, "window"),
                                  .on_build = announce_build};
    const char *board = cli_text(args, "board"), *mode = cli_text(args, "mode");
    int frames = 0, simulator = -1, level = -1;
    if (!cli_int(args, "frames", 1, INT_MAX, &frames, error) ||
        !cli_int(args, "rom-latency", 1, 8, &desc->rom_latency, error) ||
        !cli_choice(args, "simulator", &simulator, error) ||
        !cli_choice(args, "reset-level", &level, error) ||
        !cli_hz(args, "clock", &desc->clock_hz, error) ||
        !cli_time_ps(args, "until", &desc->until_ps, error) ||
        !cli_time_ps(args, "limit", &desc->limit_ps, error) ||
        (board && !(desc->board = vgk_board_parse(board, error))) ||
        (mode && !vgk_mode_parse(mode, &job->mode, error)))
        return false;
    desc->frames = (uint64_t)frames;
    desc->simulator = (enum vgk_simulator)(simulator + 1);
    desc->reset_level = (enum vgk_reset_level)(level + 1);
    desc->mode = mode ? &job->mode : nullptr;
    if (cli_has(args, "key") && !desc->live) {
        vgk_fail(error, "--key needs --window");
        return vgk_hint(error, "without a window, --script and --set work the inputs");
    }
    return read_lists(job, error);
}

static bool open_design(struct job *job, struct vgk_error *error) {
    job->sim = vgk_sim_open(&job->desc, error);
    const char *path;
    for (size_t i = 0; job->sim && (path = vgk_sim_file(job->sim, i)); i++) {
        if (!vgk_outputs_protect(job->args->outputs, path, error))
            return false;
    }
    return job->sim && (job->verdict = verdict_new(job->args, error));
}

static bool simulate(struct job *job, struct vgk_error *error) {
    struct vgk_monitor_desc desc = {};
    struct vgk_monitor *monitor =
        vgk_sim_start(job->sim, &desc, error) ? verdict_start(job->verdict, &desc, error) : nullptr;
    if (!monitor || job->desc.live)
        return monitor && live_play(job->args, job->sim, monitor, error);
    const struct vgk_sim_facts *facts = vgk_sim_facts(job->sim);
    while (facts->running) {
        if (!vgk_sim_step(job->sim, monitor, error))
            return false;
        cli_progress(facts->progress, vgk_monitor_status(monitor).frames);
    }
    return true;
}

static void describe_choices(struct job *job) {
    static const char *const sources[][2] = {
        {"option", "from --clock"},
        {"board", "from --board"},
        {"name", "from its name"},
        {"pll", "from the PLL's parameters"},
        {"mode", "assumed from the mode; --clock or --board gives the real one"}};
    const struct vgk_sim_facts *facts = vgk_sim_facts(job->sim);
    verdict_note(job->verdict, "the top is %s in %s, run by %s", facts->top, facts->top_path,
                 facts->simulator);
    for (size_t i = 0; i < VGK_COUNT(sources); i++) {
        if (strcmp(facts->clock_source, sources[i][0]) == 0 && facts->clock_hz > 0)
            verdict_note(job->verdict, "the clock %s runs at %.6g MHz, %s", facts->pins.clock,
                         facts->clock_hz / 1e6, sources[i][1]);
    }
    if (facts->clock_hz == 0)
        verdict_note(job->verdict,
                     "the frequency of the clock %s is assumed; --clock or --board gives it",
                     facts->pins.clock);
    if (facts->reset)
        verdict_note(job->verdict, "the reset is %s, active %s", facts->reset,
                     facts->reset_active_low ? "low" : "high");
    else
        verdict_note(job->verdict, "there is no reset");
    const char *note;
    for (size_t i = 0; (note = vgk_sim_note(job->sim, i)); i++)
        verdict_note(job->verdict, "%s", note);
}

static json_t *facts_json(const struct vgk_sim_facts *facts) {
    json_t *inputs = json_object();
    for (size_t i = 0; i < facts->input_count; i++)
        json_object_set_new(inputs, facts->inputs[i].name,
                            json_integer((json_int_t)(facts->inputs[i].rest & INT64_MAX)));
    bool has_clock = facts->pins.clock && facts->clock_hz > 0;
    return json_pack("{so ss so ss sb so so so}", "top", cli_json_text(facts->top), "simulator",
                     facts->simulator, "input_clock_hz",
                     has_clock ? json_integer((json_int_t)facts->clock_hz) : json_null(),
                     "input_clock_source", facts->clock_source, "input_clock_assumed",
                     strcmp(facts->clock_source, "mode") == 0, "reset", cli_json_text(facts->reset),
                     "reset_level",
                     cli_json_text(!facts->reset             ? nullptr
                                   : facts->reset_active_low ? "low"
                                                             : "high"),
                     "inputs", inputs);
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    struct job job = {.args = args};
    enum cli_status status = CLI_FAILED;
    if (read_options(&job, error) && open_design(&job, error) && simulate(&job, error)) {
        const struct vgk_sim_facts *facts = vgk_sim_facts(job.sim);
        describe_choices(&job);
        status = verdict_finish(job.verdict, &facts->pins, facts_json(facts), error);
    }
    cli_progress_end();
    verdict_free(job.verdict);
    vgk_sim_free(job.sim);
    free(job.lists);
    return status;
}

const struct cli_command sim_command = {
    .name = "sim",
    .summary = "see a design's picture and faults, with no testbench",
    .usage = "FILE|FOLDER... [OPTION]...",
    .description =
        "Simulates a Verilog, SystemVerilog or VHDL design and judges its video as check does. It "
        "finds the top, the other source files, the clock, the reset and the video pins, and says "
        "what it chose. Vendors' PLLs, clock buffers, clock wizards and ROM blocks get stand-ins.\n"
        "Builds are kept in $VGAKIT_CACHE, or else in ~/.cache/vgakit. Nothing is written among "
        "the sources.",
    .examples = "vgakit sim top.v -o frame.png  # the verdict and a picture\n"
                "vgakit sim rtl --board basys3 --window  # play a whole project\n"
                "vgakit sim top.v --script keys.txt -o run.gif  # press buttons and record it\n"
                "vgakit sim top.vhd --set sw=0x80 --expect golden.png  # a regression test",
    .options = {options, verdict_options},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
