/* Runs a Verilog or VHDL design with no testbench, and feeds its video pins to a monitor.
 *
 *     struct vgk_sim *sim = vgk_sim_open(&(struct vgk_sim_desc){.paths = paths}, &error);
 *     struct vgk_monitor_desc desc = {0};
 *     vgk_sim_start(sim, &desc, &error);
 *     struct vgk_monitor *monitor = vgk_monitor_new(&desc, &error);
 *     while (vgk_sim_facts(sim)->running && vgk_sim_step(sim, monitor, &error)) {
 *     }
 *
 * The simulator is another program, which compiles copies of the sources in a cache folder. */
#ifndef VGAKIT_SIM_H
#define VGAKIT_SIM_H

#include <vgakit/board.h>
#include <vgakit/monitor.h>

VGK_BEGIN_DECLS

#define VGK_SIM_MAX_FILES 50000
#define VGK_SIM_MAX_FILE_BYTES (64 << 20)
#define VGK_SIM_MAX_TOTAL_BYTES (256 << 20)
#define VGK_SIM_MAX_TOKENS 8000000

/* VHDL becomes Verilog through GHDL's synthesis, and then runs in either. */
enum vgk_simulator { VGK_SIMULATOR_ANY, VGK_SIMULATOR_VERILATOR, VGK_SIMULATOR_ICARUS };

enum vgk_reset_level { VGK_RESET_FIND, VGK_RESET_HIGH, VGK_RESET_LOW };

/* Lists end with NULL, and may be NULL. What is zero is found. It must all outlive the run. */
struct vgk_sim_desc {
    const char *const *paths;          /* HDL files, folders, and .coe or .mif files */
    const char *const *search_folders; /* more places for modules, includes and memory files */
    const char *const *defines;        /* "NAME" or "NAME=TEXT" */
    const char *const *parameters;     /* "NAME=VALUE", for the top's parameters or generics */
    const char *const *settings;       /* "INPUT=VALUE": where an input rests */
    const char *const *roms;           /* "MODULE=FILE": the contents of a ROM block */
    int rom_latency;                   /* in clocks, for ROM blocks with no .xci; 0 means 1 */
    const char *top;
    enum vgk_simulator simulator;

    struct vgk_pin_names pins;
    const char *reset; /* an input, one bit of it, or "none" */
    enum vgk_reset_level reset_level;
    uint64_t clock_hz;
    const struct vgk_board *board;
    const struct vgk_mode *mode;

    const char *script_path;
    uint64_t frames;   /* by default 2, or up to the first whole frame after the script's end */
    uint64_t until_ps; /* simulated time at which the run ends */
    uint64_t limit_ps; /* how long a frame may take before the run is given up */
    bool live;         /* never ends by itself, and answers vgk_sim_set soon */

    const char *cache_folder; /* by default $VGAKIT_CACHE, or vgakit in the user's cache folder */
    void (*on_build)(void *user, const char *program); /* before a step that takes seconds */
    void *user;
};

enum vgk_input_kind { VGK_INPUT_OTHER, VGK_INPUT_BUTTON, VGK_INPUT_SWITCH };

/* An input of the top, other than a clock. Of a wider one the low 64 bits are driven. */
struct vgk_sim_input {
    const char *name;
    int width, right_index;
    bool ascending;
    enum vgk_input_kind kind;
    uint64_t rest;       /* its idle level */
    uint64_t reset_bits; /* those that are flipped for the first clocks */
};

/* A bit's index as the HDL writes it. Position 0 is the least significant. */
static inline int vgk_sim_index(int right_index, bool ascending, int position) {
    return ascending ? right_index - position : right_index + position;
}

/* What was chosen. Reset, rest levels and the clock are final once the run has started. */
struct vgk_sim_facts {
    const char *top, *top_path;
    const char *simulator;
    struct vgk_pin_names pins;
    const char *reset; /* or NULL */
    bool reset_active_low;
    double clock_hz;          /* 0 until the first frame, where it comes from the mode */
    const char *clock_source; /* "option", "board", "name", "pll", "oscillator" or "mode" */
    const struct vgk_sim_input *inputs;
    size_t input_count;
    bool cached; /* nothing had to be built */
    bool running;
    double time_s;   /* simulated so far */
    double progress; /* from 0 to 1, or negative where the end is not known */
};

struct vgk_sim;

/* Reads the sources, and chooses the top and its pins. */
VGK_API struct vgk_sim *vgk_sim_open(const struct vgk_sim_desc *desc, struct vgk_error *error);

/* Ends the simulator. NULL is allowed. */
VGK_API void vgk_sim_free(struct vgk_sim *sim);

/* Builds the model, finds by short trials what releases the design from reset, and starts the run.
 * Sets the source, mode and assume_mode_clock of the monitor to come. */
VGK_API bool vgk_sim_start(struct vgk_sim *sim, struct vgk_monitor_desc *monitor,
                           struct vgk_error *error);

/* Feeds the monitor for a few milliseconds, and never past the end of a frame. */
VGK_API bool vgk_sim_step(struct vgk_sim *sim, struct vgk_monitor *monitor,
                          struct vgk_error *error);

/* Sets the masked bits of an input, as soon as the running model can. */
VGK_API bool vgk_sim_set(struct vgk_sim *sim, size_t input, uint64_t mask, uint64_t value,
                         struct vgk_error *error);

VGK_API const struct vgk_sim_facts *vgk_sim_facts(const struct vgk_sim *sim);

/* What the user should know, and the files that were read. NULL past the last. */
VGK_API const char *vgk_sim_note(const struct vgk_sim *sim, size_t index);
VGK_API const char *vgk_sim_file(const struct vgk_sim *sim, size_t index);

VGK_END_DECLS

#endif
