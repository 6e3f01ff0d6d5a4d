/* Any text is opened as a design, or refused with a message and a hint. It is VHDL if it starts
 * with a dash, and a form feed starts the next file. VHDL gets as far as the edits for GHDL. */
#include "os/folder.h"
#include "sim/vhdl.h"
#include "support/fuzz.h"
#include <stdlib.h>
#include <string.h>

static const char *const verilog_names[] = {"top.v", "a.vh", "b.v", "art.coe", "art.xci"};
static const char *const vhdl_names[] = {"top.vhd", "a.vhd", "b.v", "art.coe", "art.xci"};
static char folder[VGK_PATH_BYTES];

static void remove_folder(void) {
    vgk_os_remove_tree(folder);
}

static void save(const char *const *names, const char *text, size_t size) {
    const char *end = text + size;
    for (size_t i = 0; i < VGK_COUNT(verilog_names); i++) {
        char path[2 * VGK_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s", folder,
                 (names == vhdl_names ? verilog_names : vhdl_names)[i]);
        remove(path);
        snprintf(path, sizeof path, "%s/%s", folder, names[i]);
        const char *feed = memchr(text, '\f', (size_t)(end - text));
        FILE *file = fopen(path, "wb");
        if (!file)
            abort();
        fwrite(text, 1, (size_t)((feed ? feed : end) - text), file);
        fclose(file);
        text = feed ? feed + 1 : end;
    }
}

static void prepare_vhdl(void *argument) {
    struct design *design = argument;
    vgk_sources_add_given(design);
    vgk_top_choose(design);
    vgk_hierarchy_close(design);
    vgk_vhdl_edit(design);
    vgk_vhdl_declare_parts(design);
    vgk_vhdl_repair(design, "IIR_PREDEFINED_IEEE_NUMERIC_STD_ IIR_PREDEFINED_ARRAY_LESS_EQUAL "
                            "is different from formal range; non-constant exponentiation; "
                            "choice must be locally static; \" is overloaded (due to conflicts) "
                            "choice exclude others; "
                            "signals cannot be used in default value");
    vgk_vhdl_avoid_zeros(design);
    vgk_vhdl_refuse_unknown_tails(design);
    EACH (source, design->entered) {
        EACH (unit, (*source)->units) {
            EACH (instance, (*unit)->instances) {
                if (instance->unit && instance->unit->source->language == LANGUAGE_VHDL)
                    vgk_vhdl_generics(design, *unit, instance);
            }
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!*folder) {
        const char *scratch = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/vgakit-fuzz-XXXXXX", scratch ? scratch : "/tmp");
        if (vgk_os_make_scratch(folder) < 0 || atexit(remove_folder) != 0)
            abort();
    }
    if (size == 0)
        return 0;
    bool is_vhdl = data[0] == '-';
    save(is_vhdl ? vhdl_names : verilog_names, (const char *)data, size);
    const char *const paths[] = {folder, nullptr};
    struct design design = {.desc.paths = paths};
    struct vgk_error error = {};
    struct vgk_sim *sim = is_vhdl ? nullptr : vgk_sim_open(&design.desc, &error);
    bool opened =
        is_vhdl ? vgk_arena_guard(&design.arena, prepare_vhdl, &design, &error) : sim != nullptr;
    if (!opened && (!error.message[0] || !error.hint[0]))
        abort();
    vgk_sim_free(sim);
    vgk_arena_free(&design.arena);
    return 0;
}
