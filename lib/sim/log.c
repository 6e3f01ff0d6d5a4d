/* What the tools and the running model print. */
#include "base/text.h"
#include "sim/state.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 800, SHOWN_PRINTS = 5 };

static const char clock_mark[] = "vgakit_clock ";

static name_list lines_of(struct vgk_sim *sim, const char *name) {
    const char *log = vgk_copies_translate(sim, vgk_workspace_read(sim, name, LOG_BYTES));
    struct vgk_span text = {log, log + strlen(log)}, line;
    name_list lines = {};
    while (vgk_text_next_line(&text, &line))
        PUSH(&sim->design.arena, lines,
             vgk_arena_copy(&sim->design.arena, line.start, vgk_span_size(line)));
    return lines;
}

static const char *after_mark(const char *line, const char *mark) {
    return strncmp(line, mark, strlen(mark)) == 0 ? line + strlen(mark) : nullptr;
}

static bool is_chatter(const char *line) {
    static const char *const phrases[] = {
        "Exiting due to", "See the manual", "For error description", "In instance", "Looked in",
        "ming directory", "make: "};
    for (size_t i = 0; i < VGK_COUNT(phrases); i++) {
        if (strstr(line, phrases[i]))
            return true;
    }
    return vgk_name_contains(line, "%warning warning: :note: vgakit_clock");
}

/* A message's excerpt of the source is indented, or has a line with a caret below it. */
static bool is_excerpt(name_list lines, const char *const *line) {
    const char *next = line + 1 < lines.items + lines.count ? line[1] : "";
    return (**line && strchr(" \t^", **line)) || next[strspn(next, " \t")] == '^';
}

void vgk_log_give_up(struct vgk_sim *sim, const char *what, const char *log, const char *hint) {
    struct arena *arena = &sim->design.arena;
    text_buffer shown = {};
    name_list lines = lines_of(sim, log);
    bool showing = true;
    EACH (line, lines) {
        if (strstr(*line, "GHDL Bug occurred")) {
            vgk_text_print(arena, &shown, "\nGHDL stopped with an internal error");
            break;
        }
        showing = is_excerpt(lines, line) ? showing : !is_chatter(*line);
        if (showing && **line && !is_chatter(*line) && shown.count < SHOWN_BYTES)
            vgk_text_print(arena, &shown, "\n%.300s", *line);
    }
    vgk_give_up(arena, hint, "%s: %s%s%s", sim->facts.top_path, what, shown.count ? ":" : "",
                vgk_text_of(shown));
}

/* Each stand-in's clock prints its period, and the input clock that its PLL was set up for. */
void vgk_log_read_clocks(struct vgk_sim *sim) {
    name_list lines = lines_of(sim, "model.log");
    double *periods = sim->source.clock_ticks;
    memset(periods, 0, sizeof sim->source.clock_ticks);
    periods[0] = TICKS_PER_CLOCK;
    size_t count = 1;
    EACH (line, lines) {
        const char *numbers = after_mark(*line, clock_mark);
        if (!numbers)
            continue;
        char *rest;
        double period = strtod(numbers, &rest), claimed_hz = strtod(rest, nullptr);
        bool known = false;
        for (size_t i = 0; i < count; i++)
            known |= periods[i] == period;
        if (!known && count < VGK_MAX_CLOCKS)
            periods[count++] = period;
        if (sim->facts.clock_hz == 0 && claimed_hz >= 1e6 && claimed_hz <= 1e9) {
            /* A period is given to a picosecond, so 83.333 ns means 12 MHz. */
            sim->input_hz = sim->facts.clock_hz = round(claimed_hz / 5e3) * 5e3;
            sim->facts.clock_source = "pll";
        }
    }
}

static void check_stand_ins(struct vgk_sim *sim, const char *line) {
    const char *module = after_mark(line, MISSING_MARK), *lack = after_mark(line, UNMODELED_MARK);
    EACH (instance, sim->design.missing) {
        if (module && strcmp((*instance)->module, module) == 0)
            vgk_stand_in_refuse(&sim->design, *instance);
    }
    if (lack)
        vgk_give_up(&sim->design.arena,
                    "write a module of that name and those ports, and give its file",
                    "%s: there is no stand-in for %s", sim->facts.top_path, lack);
}

void vgk_log_check(struct vgk_sim *sim) {
    name_list lines = lines_of(sim, "model.log");
    EACH (line, lines) {
        check_stand_ins(sim, *line);
        if (strstr(*line, "$readmem") && (strstr(*line, "not found") || strstr(*line, "to open")))
            vgk_give_up(&sim->design.arena,
                        "put the file beside the sources, or give its folder with --include",
                        "%s: a memory file is missing:\n%s", sim->facts.top_path, *line);
    }
}

void vgk_log_note_prints(struct vgk_sim *sim) {
    name_list lines = lines_of(sim, "model.log");
    size_t shown = 0;
    EACH (line, lines) {
        if (**line && !strstr(*line, clock_mark) && !strstr(*line, "$readmem") &&
            shown++ < SHOWN_PRINTS)
            vgk_design_note(&sim->design, "the design printed: %.200s", *line);
    }
    if (shown > SHOWN_PRINTS)
        vgk_design_note(&sim->design, "the design printed more lines, which are not shown");
}
