/* One simulation: the design, how its top is wired to the bench, and the model that runs it. */
#ifndef VGAKIT_SIM_STATE_H
#define VGAKIT_SIM_STATE_H

#include "sim/design.h"
#include <vgakit/os.h>
#include <vgakit/script.h>

/* Time counts in parts of the input clock's period, so that a model serves any frequency. Most
 * ratios of a PLL divide this number. */
enum { TICKS_PER_CLOCK = 10080 };

struct clock_port {
    const struct net *net;
    double hz; /* 0 for the same as the input clock */
};

struct wiring {
    LIST(struct clock_port) clocks; /* the input clock first */
    LIST(struct vgk_sim_input) inputs;
    bool reset_is_fixed; /* the caller gave its level */
    bool has_settings;
    LIST(struct vgk_signal) signals; /* the top's outputs, then what is inside it */
    size_t output_count;
    struct vgk_pinout pinout;
};

struct workspace {
    const char *cache; /* nullptr where none can be written */
    const char *folder;
    int lock;
};

/* The model runs up to a command's time, sets the input, and
 * answers with a record that has RECORD_ANSWER set. */
struct command {
    uint64_t time_ticks, value;
    uint64_t input; /* NO_INPUT sets none */
};

enum { LOG_BYTES = 1 << 20 }; /* as much of a log as is read */
enum { NO_INPUT = 0xFFFFFF, RECORD_ANSWER = 1 << 30, RECORD_BUFFER_BYTES = 1 << 17 };

/* What is planned for the masked bits of an input. */
struct change {
    uint64_t time_ticks;
    size_t input;
    uint64_t mask, value;
};

struct model {
    struct vgk_process process;
    int commands[2], records[2]; /* the ends of the pipes, or -1 */
    LIST(struct change) plan;
    size_t next_change;
    uint64_t *values; /* of the inputs, as last sent */
    uint64_t sent_ticks, now_ticks;
    int unanswered;
    bool ended;
    uint32_t spread[4][256]; /* from each byte of the bench's pins to the pin word */
    uint32_t *buffer;
    size_t taken_bytes, held_bytes;
    struct vgk_pins *batch;
    uint32_t last_pins;
};

struct vgk_sim {
    struct design design;
    struct vgk_sim_facts facts;
    struct wiring wiring;
    struct workspace workspace;
    struct model model;
    struct vgk_process tool;
    struct vgk_monitor *trial_monitor;
    name_list files;
    struct vgk_pin_names *pin_names;

    LIST(struct control) controls;
    LIST(struct vgk_script_input) control_names;
    struct vgk_script script;

    double input_hz;  /* a guess, where the facts have none */
    double wizard_hz; /* what a missing clock wizard gives */
    struct vgk_pins_info source;
    uint64_t frames, frames_after_script, last_frame_ticks;
    int edges_to_skip;
    bool lit; /* some pixel was not black */
};

/* A name that a script may use: an input, or one bit of it. */
struct control {
    size_t input;
    int shift;
    uint64_t mask;
};

static inline uint64_t vgk_sim_mask(int width) {
    return width >= 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1;
}

/* clocks.c, inputs.c and video.c fill in the wiring, and controls.c applies the caller's wishes. */
void vgk_clocks_choose(struct vgk_sim *sim);
void vgk_inputs_choose(struct vgk_sim *sim);
void vgk_inputs_name_reset(struct vgk_sim *sim);
void vgk_video_choose(struct vgk_sim *sim);
void vgk_controls_list(struct vgk_sim *sim);
struct control vgk_controls_find(struct vgk_sim *sim, const char *option, const char *name);
void vgk_controls_read(struct vgk_sim *sim);

/* bench.c: the module around the top, and what the stand-ins share. */
const char *vgk_bench_text(struct vgk_sim *sim);

/* workspace.c */
void vgk_workspace_open(struct vgk_sim *sim);
void vgk_workspace_close(struct vgk_sim *sim);
const char *vgk_workspace_path(struct vgk_sim *sim, const char *name);
void vgk_workspace_write(struct vgk_sim *sim, const char *name, const char *text, size_t size);
const char *vgk_workspace_read(struct vgk_sim *sim, const char *name, size_t limit_bytes);

/* Runs a program there. What it prints goes to tool.log, or its standard output to a named file. */
bool vgk_workspace_run(struct vgk_sim *sim, const char *const *argv, const char *output);

/* cache.c: files by the hash of all that they were made from. */
struct cache_key {
    uint64_t halves[2];
};
void vgk_key_add(struct cache_key *key, const char *text, size_t size);
void vgk_key_add_words(struct cache_key *key, const char *const *words); /* up to a nullptr */
void vgk_key_add_program(struct cache_key *key, const char *program);

/* Links a cached file into the workspace, or a file of the workspace into the cache. */
bool vgk_cache_fetch(struct vgk_sim *sim, struct cache_key key, const char *name);
void vgk_cache_store(struct vgk_sim *sim, struct cache_key key, const char *name);
void vgk_cache_trim(struct vgk_sim *sim);

/* copies.c: writes the sources of one language with their edits, and adds them to the key. */
name_list vgk_copies_write(struct vgk_sim *sim, bool vhdl, struct cache_key *key);

/* A tool's log with the users' file names in place of the copies'. */
const char *vgk_copies_translate(struct vgk_sim *sim, const char *log);

/* Gives up with the errors that a log holds. */
[[noreturn]] void vgk_log_give_up(struct vgk_sim *sim, const char *what, const char *log,
                                  const char *hint);

/* build.c and vhdl.c */
void vgk_build_model(struct vgk_sim *sim);
void vgk_vhdl_translate(struct vgk_sim *sim);

/* model.c. A run starts with the inputs at rest, and then resets the design. */
void vgk_model_start(struct vgk_sim *sim, bool with_script);
void vgk_model_stop(struct vgk_sim *sim);
void vgk_model_set(struct vgk_sim *sim, size_t input, uint64_t mask, uint64_t value);

/* The next changes in model.batch, up to an edge of hsync. None once the model has ended. */
size_t vgk_model_read(struct vgk_sim *sim, bool *at_edge);

/* trials.c: short runs that settle what the text of the design leaves open. */
void vgk_trials_run(struct vgk_sim *sim);
void vgk_trials_explain_black(struct vgk_sim *sim);
uint64_t vgk_sim_limit_ps(const struct vgk_sim *sim);

/* run.c */
void vgk_sim_announce_build(struct vgk_sim *sim, const char *program);
void vgk_sim_describe(const struct vgk_sim *sim, struct vgk_monitor_desc *monitor);
double vgk_sim_hz_for_mode(const struct vgk_monitor_status *status);
bool vgk_sim_any_lit(const struct vgk_sim *sim, size_t count);

/* log.c: what the running model printed. Gives up if it is an error. */
void vgk_log_read_clocks(struct vgk_sim *sim);
void vgk_log_check(struct vgk_sim *sim);
void vgk_log_note_prints(struct vgk_sim *sim);

static inline uint64_t vgk_sim_ticks(const struct vgk_sim *sim, uint64_t time_ps) {
    double ticks = (double)time_ps * 1e-12 * sim->input_hz * TICKS_PER_CLOCK;
    return ticks < 1e18 ? (uint64_t)(ticks + 0.5) : (uint64_t)1e18;
}

#endif
