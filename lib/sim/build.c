/* Compiles the copies into a model: a program from Verilator, or a file for Icarus's vvp. */
#include "os/thread.h"
#include "sim/state.h"
#include <stdlib.h>
#include <string.h>

static const char harness_cpp_in[] = {
#embed "templates/harness.cpp.in" suffix(, 0)
};
static const char harness_h_in[] = {
#embed "templates/harness.h.in" suffix(, 0)
};

static const char *const verilator_words[] = {
    "verilator", "--cc", "--exe", "harness.cpp", "-FI", "harness.h", "--prefix", "Vmodel", "--Mdir",
    ".", "--top-module", "vgakit_bench", "-o", "model", "-O3", "--no-timing",
    /* As on an FPGA, whose tools also put up with what these would refuse. */
    "--x-assign", "0", "--x-initial", "0", "-Wno-fatal", "-Wno-lint", "-Wno-style",
    "-Wno-BLKANDNBLK", "-Wno-PROCASSWIRE", "-Wno-CONTASSREG", "-Wno-ASSIGNIN", "-Wno-ENUMVALUE",
    /* Loading two clocks' bytes as one word would stall on the store to either. */
    "-CFLAGS", "-fno-tree-slp-vectorize", "-CFLAGS", "-DVL_USER_FINISH -DVL_USER_FATAL", nullptr};

static const char *const icarus_words[] = {"iverilog", "-g2012", "-s",   "vgakit_bench",
                                           "-o",       "model",  nullptr};

/* Verilator's own library, which takes longer to compile than most designs. */
static const char *const runtime_objects[] = {"verilated.o", "verilated_threads.o"};

static void add_words(struct arena *arena, name_list *argv, const char *const *words) {
    for (; *words; words++)
        PUSH(arena, *argv, *words);
}

static struct cache_key key_of_tools(struct vgk_sim *sim, const char *const *words) {
    static const char *const settings[] = {"VERILATOR_ROOT", "CXX", "CXXFLAGS", "CPPFLAGS"};
    struct cache_key key = {{}};
    vgk_key_add_program(&key, words[0]);
    vgk_key_add_program(&key,
                        sim->design.simulator == VGK_SIMULATOR_ICARUS ? "vvp" : "verilator_bin");
    for (size_t i = 0; i < VGK_COUNT(settings); i++) {
        const char *value = getenv(settings[i]);
        vgk_key_add(&key, value, value ? strlen(value) : 0);
    }
    vgk_key_add_words(&key, words);
    return key;
}

static void write_harness(struct vgk_sim *sim, struct cache_key *key) {
    const struct vgk_field fields[] = {VGK_NUMBER("makes_clocks", sim->design.makes_clocks),
                                       VGK_NUMBER("ticks_per_clock", TICKS_PER_CLOCK),
                                       VGK_NUMBER("answer", RECORD_ANSWER),
                                       VGK_NUMBER("no_input", NO_INPUT),
                                       {}};
    const char *text = vgk_arena_fill(&sim->design.arena, harness_cpp_in, fields);
    vgk_workspace_write(sim, "harness.cpp", text, strlen(text));
    vgk_workspace_write(sim, "harness.h", harness_h_in, strlen(harness_h_in));
    vgk_key_add_words(key, (const char *[]){text, harness_h_in, nullptr});
}

static void compile_cxx(struct vgk_sim *sim, struct cache_key tools) {
    vgk_key_add_program(&tools, "g++");
    for (size_t i = 0; i < VGK_COUNT(runtime_objects); i++)
        vgk_cache_fetch(sim, tools, runtime_objects[i]);
    /* The makefile refuses a folder with a blank in its name, though it never uses that name. */
    const char *const argv[] = {
        "make",         "-s",
        "-f",           "Vmodel.mk",
        "CURDIR=.",     "TMPDIR=.",
        "OPT_FAST=-O2", vgk_arena_format(&sim->design.arena, "-j%d", vgk_os_core_count()),
        nullptr};
    if (!vgk_workspace_run(sim, argv, nullptr))
        vgk_log_give_up(sim, "Verilator's model did not compile", "tool.log",
                        "it needs g++ and make; or try --simulator icarus");
    for (size_t i = 0; i < VGK_COUNT(runtime_objects); i++)
        vgk_cache_store(sim, tools, runtime_objects[i]);
}

static name_list command_for(struct vgk_sim *sim, const char *const *words, struct cache_key *key) {
    struct design *design = &sim->design;
    name_list argv = {};
    add_words(&design->arena, &argv, words);
    for (const char *const *define = design->desc.defines; define && *define; define++)
        PUSH(&design->arena, argv, vgk_arena_format(&design->arena, "-D%s", *define));
    vgk_key_add_words(key, design->desc.defines);
    name_list copies = vgk_copies_write(sim, false, key);
    EACH (copy, copies)
        PUSH(&design->arena, argv, *copy);
    PUSH(&design->arena, argv, nullptr);
    return argv;
}

/* False after a refusal that an edit has answered. Such a refusal is cached like a model. */
static bool build(struct vgk_sim *sim, bool icarus) {
    const char *const *words = icarus ? icarus_words : verilator_words;
    struct cache_key tools = key_of_tools(sim, words), key = tools;
    if (!icarus)
        write_harness(sim, &key);
    name_list argv = command_for(sim, words, &key);
    if (vgk_cache_fetch(sim, key, "model"))
        return true;
    if (!vgk_cache_fetch(sim, key, "tool.log")) {
        vgk_sim_announce_build(sim, words[0]);
        if (vgk_workspace_run(sim, argv.items, nullptr)) {
            if (!icarus)
                compile_cxx(sim, tools);
            vgk_cache_store(sim, key, "model");
            vgk_cache_trim(sim);
            return true;
        }
    }
    const char *log = vgk_workspace_read(sim, "tool.log", LOG_BYTES);
    if (!vgk_arrays_pack(&sim->design, log) && !vgk_repair_unused_defaults(&sim->design, log))
        vgk_log_give_up(sim, icarus ? "Icarus refused the design" : "Verilator refused the design",
                        "tool.log",
                        icarus ? "correct the source; Verilator takes more of SystemVerilog"
                               : "correct the source, or try --simulator icarus");
    vgk_cache_store(sim, key, "tool.log");
    return false;
}

void vgk_build_model(struct vgk_sim *sim) {
    while (!build(sim, sim->design.simulator == VGK_SIMULATOR_ICARUS)) {
    }
}
