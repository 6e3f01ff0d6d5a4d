/* Stands in for a memory block: finds its contents, size and latency. */
#include "sim/blocks.h"
#include <string.h>
#include <vgakit/path.h>
#include <vgakit/words.h>

static const char memory_block_v_in[] = {
#embed "templates/memory_block.v.in" suffix(, 0)
};

bool vgk_block_is_configured_memory(struct design *design, const char *module) {
    struct source *xci = vgk_block_settings(design, module);
    return *vgk_block_setting(design, xci, "Write_Width_A") ||
           *vgk_block_setting(design, xci, "data_width");
}

static struct source *asked_contents(struct design *design, const char *module) {
    size_t size = strlen(module);
    for (const char *const *rom = design->desc.roms; rom && *rom; rom++) {
        if (strncmp(*rom, module, size) != 0 || (*rom)[size] != '=')
            continue;
        struct source *file = vgk_sources_find(design, design->top->source, *rom + size + 1, false);
        if (!file)
            vgk_give_up(&design->arena, "--rom takes MODULE=FILE", "%s: no such file",
                        *rom + size + 1);
        return file;
    }
    return nullptr;
}

static bool is_only_memory(const struct design *design, const char *module) {
    EACH (instance, design->missing) {
        if (strcmp((*instance)->module, module) != 0 &&
            vgk_port_among(*instance, "douta spo qspo q"))
            return false;
    }
    return true;
}

/* A file of the module's name, or else the only one, if there is also just one block. */
static struct source *likely_contents(struct design *design, const char *module) {
    struct source *named = vgk_block_file(design, module, "coe"), *only = nullptr;
    named = named ? named : vgk_block_file(design, module, "mif");
    int rivals = 0;
    EACH (source, design->sources) {
        if (!vgk_word_in(vgk_path_extension((*source)->path), "coe mif"))
            continue;
        rivals = !only || (*source)->origin > only->origin
                     ? 0
                     : rivals + ((*source)->origin == only->origin);
        only = !only || (*source)->origin > only->origin ? *source : only;
    }
    if (!only || rivals || !is_only_memory(design, module))
        return named;
    return named && only->origin != ORIGIN_GIVEN ? named : only;
}

static bool is_set_to(struct design *design, struct source *xci, const char *key,
                      const char *words) {
    return vgk_word_in(vgk_block_setting(design, xci, key), words);
}

/* The wizard leaves a .mif beside its settings, which outlives a .coe on someone's own disk. */
static struct source *find_contents(struct design *design, const struct instance *instance,
                                    struct source *xci) {
    struct source *file = asked_contents(design, instance->module);
    if (file || is_set_to(design, xci, "Load_Init_File", "false"))
        return file;
    const char *name = vgk_block_setting(design, xci, "Coe_File");
    name = *name ? name : vgk_block_setting(design, xci, "coefficient_file");
    bool is_named = *vgk_path_extension(name);
    if (!is_named && vgk_port_among(instance, "wea we wren"))
        return nullptr;
    if (is_named && ((file = vgk_sources_find(design, xci, name, true)) ||
                     (file = vgk_block_file(design, instance->module, "mif"))))
        return file;
    if ((file = likely_contents(design, instance->module)))
        return file;
    vgk_give_up(&design->arena,
                vgk_arena_format(&design->arena, "give its .coe or .mif with --rom %s=FILE",
                                 instance->module),
                "%s: module %s is missing: it looks like a ROM block, but its contents%s%s were "
                "not found",
                vgk_token_place(design, &instance->place), instance->module, *name ? " in " : "",
                name);
}

/* What the settings ask for and the stand-in lacks, or nullptr. */
static const char *unmodeled_feature(struct design *design, const struct instance *instance,
                                     struct source *xci) {
    static const char *const widths[][2] = {
        {"Read_Width_A", "douta"}, {"Write_Width_B", "dinb"}, {"Read_Width_B", "doutb"}};
    for (size_t i = 0; i < VGK_COUNT(widths); i++) {
        double width = vgk_block_number(design, xci, widths[i][0]);
        if (width && width != vgk_block_number(design, xci, "Write_Width_A") &&
            vgk_port_among(instance, widths[i][1]))
            return "ports of two widths";
    }
    if (is_set_to(design, xci, "Use_Byte_Write_Enable", "true"))
        return "byte enables";
    return is_set_to(design, xci, "input_options", "registered") ? "registered inputs" : nullptr;
}

/* The word that the addresses past the file's end hold. */
static const char *filler_of(struct design *design, struct source *xci) {
    const char *digits = is_set_to(design, xci, "Fill_Remaining_Memory_Locations", "true")
                             ? vgk_block_setting(design, xci, "Remaining_Memory_Locations")
                             : "";
    return *digits && !digits[strspn(digits, "0123456789abcdefABCDEF")] ? digits : "0";
}

static int latency_of(struct design *design, struct source *xci, char port) {
    if (!xci)
        return design->desc.rom_latency ? design->desc.rom_latency : 1;
    int latency = 1;
    for (int stage = 0; stage < 2; stage++) {
        const char *key = vgk_arena_format(&design->arena, "Register_Port%c_Output_of_Memory_%s",
                                           port, stage ? "Core" : "Primitives");
        latency += is_set_to(design, xci, key, "true");
    }
    return latency;
}

const char *vgk_memory_block_text(struct design *design, const struct instance *instance) {
    enum { UNKNOWN_WIDTH = 64, UNKNOWN_DEPTH = 1 << 20 };
    const char *module = instance->module;
    struct source *xci = vgk_block_settings(design, module);
    const char *lack = unmodeled_feature(design, instance, xci);
    if (lack)
        vgk_give_up(&design->arena,
                    "write a module of that name and those ports, and give its file",
                    "%s: there is no stand-in for %s, a memory with %s",
                    vgk_token_place(design, &instance->place), module, lack);
    struct source *file = find_contents(design, instance, xci);
    struct memory_shape shape = {"", UNKNOWN_DEPTH, UNKNOWN_WIDTH};
    if (file)
        shape = vgk_data_add_memory(design, file);
    double width = vgk_block_number(design, xci, "Write_Width_A") +
                   vgk_block_number(design, xci, "data_width");
    double depth =
        vgk_block_number(design, xci, "Write_Depth_A") + vgk_block_number(design, xci, "depth");
    vgk_design_note(design, "%s is replaced by a memory that %s%s%s", module,
                    file ? "holds " : "starts empty", file ? file->path : "",
                    xci || design->desc.rom_latency || vgk_port_among(instance, "spo")
                        ? ""
                        : ", with one clock of latency assumed; --rom-latency sets it");
    const struct vgk_field fields[] = {
        VGK_TEXT("file", shape.file),
        VGK_NUMBER("has_file", file != nullptr),
        VGK_NUMBER("width", width ? width : shape.width),
        VGK_NUMBER("address_bits", vgk_address_bits(depth ? (uint64_t)depth : shape.depth)),
        VGK_NUMBER("latency_a", latency_of(design, xci, 'A')),
        VGK_NUMBER("latency_b", latency_of(design, xci, 'B')),
        VGK_TEXT("filler", filler_of(design, xci)),
        VGK_NUMBER("old_a", is_set_to(design, xci, "Operating_Mode_A", "READ_FIRST")),
        VGK_NUMBER("old_b", is_set_to(design, xci, "Operating_Mode_B", "READ_FIRST")),
        VGK_NUMBER("keeps_a", is_set_to(design, xci, "Operating_Mode_A", "NO_CHANGE")),
        VGK_NUMBER("keeps_b", is_set_to(design, xci, "Operating_Mode_B", "NO_CHANGE")),
        {}};
    return vgk_stand_in_fill(design, module, memory_block_v_in, fields);
}

const char *vgk_block_spellings(void) {
    return memory_block_v_in;
}
