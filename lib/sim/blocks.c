/* Tells by its ports what kind of block a missing module is. */
#include "sim/blocks.h"

const struct connection *vgk_port_among(const struct instance *instance, const char *names) {
    EACH (connection, instance->connections) {
        if (connection->port && vgk_word_in(connection->port, names))
            return connection;
    }
    return nullptr;
}

static bool is_transmitter(const char *module) {
    return vgk_name_contains(module, "dvi tmds") && !vgk_name_contains(module, "dvi2 _rx");
}

struct net vgk_block_port(const char *module, const char *name) {
    static const char words_out[] = "douta doutb spo qspo dpo q";
    static const char words_in[] = "addra addrb dina dinb wea web a d dpra address rdaddress "
                                   "wraddress data";
    bool of_memory = vgk_spelled_in(vgk_block_spellings(), name).kind != TOKEN_END;
    bool is_output =
        of_memory ? vgk_word_in(name, words_out)
                  : vgk_wizard_role(name) == PORT_OUT || vgk_wizard_role(name) == PORT_LOCKED;
    bool is_vector = vgk_word_in(name, words_out) || vgk_word_in(name, words_in) ||
                     vgk_name_contains(name, "probe");
    return (struct net){.signal = {.name = name, .width = is_vector ? 0 : 1},
                        .direction =
                            is_output && !is_transmitter(module) ? DIRECTION_OUT : DIRECTION_IN};
}

struct source *vgk_block_drawing(struct design *design, const char *module) {
    static const char *const extensions[] = {"qsys", "bd", "bdf", "sch"};
    struct source *drawing = nullptr;
    for (size_t i = 0; i < VGK_COUNT(extensions) && !drawing; i++)
        drawing = vgk_block_file(design, module, extensions[i]);
    return drawing;
}

/* One that has a hand in the video cannot be done without. */
bool vgk_block_is_processor(struct design *design, const char *module) {
    struct source *drawing = vgk_block_drawing(design, module);
    if (!drawing)
        return false;
    vgk_source_load(design, drawing);
    return vgk_name_contains(
               drawing->text,
               "altera_nios2 intel_niosv altera_hps :microblaze :processing_system7") &&
           !vgk_name_contains(drawing->text, "vga hsync hdmi");
}

/* What a block is, if the picture can do without it. */
static const char *dispensable_role(struct design *design, const struct instance *instance) {
    if (vgk_block_is_processor(design, instance->module))
        return "processor system";
    if (vgk_port_among(instance, "probe0") && vgk_port_among(instance, "clk"))
        return "logic analyzer";
    bool takes_sync = false, drives_pairs = false;
    EACH (connection, instance->connections) {
        const char *port = connection->port ? connection->port : "";
        takes_sync |= vgk_name_contains(port, "vsync") || vgk_name_has(port, "vs");
        drives_pairs |= vgk_name_contains(port, "tmds");
    }
    return takes_sync && (is_transmitter(instance->module) ||
                          (drives_pairs && vgk_name_contains(instance->module, "tx")))
               ? "DVI transmitter"
               : nullptr;
}

const char *vgk_block_text(struct design *design, const struct instance *instance) {
    if (vgk_port_among(instance, "addra a address rdaddress") &&
        vgk_port_among(instance, "douta doutb spo qspo dpo qdpo q"))
        return vgk_memory_block_text(design, instance);
    if (vgk_is_wizard(design, instance))
        return vgk_wizard_text(design, instance);
    const char *role = dispensable_role(design, instance);
    if (!role)
        return nullptr;
    vgk_design_note(design, "the %s %s is left out%s", role, instance->module,
                    *role == 'p' ? ": no software runs, and its outputs stay at 0" : "");
    return vgk_stand_in_fill(design, instance->module,
                             "module @name@ (input vgakit @ports@);\n@parameters@\nendmodule\n",
                             nullptr);
}
