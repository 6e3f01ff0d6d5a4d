/* What a vendor's wizard generates, where its source is missing: known by its ports, and set up
 * from Vivado's .xci where there is one. */
#include "memory_block.v.in.h"
#include "sim/design.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/path.h>
#include <vgakit/words.h>

static struct source *file_named(struct design *design, const char *module, const char *extension) {
    const char *name = vgk_arena_format(&design->arena, "%s.%s", module, extension);
    return vgk_map_get(&design->by_file_name, vgk_arena_lower(&design->arena, name));
}

static struct source *settings_of(struct design *design, const char *module) {
    struct source *xci = file_named(design, module, "xci");
    return xci ? xci : file_named(design, module, "xco");
}

/* An .xci is XML, with `.KEY">VALUE<`, or since 2022 JSON, with `"KEY": [ { "value": "VALUE"`.
 * ISE's .xco has `CSET key=VALUE`. */
static const char *setting(struct design *design, struct source *xci, const char *key) {
    if (!xci)
        return "";
    vgk_source_load(design, xci);
    const char *at =
        strstr(xci->text,
               vgk_arena_format(&design->arena, "CSET %s=", vgk_arena_lower(&design->arena, key)));
    if (at && (at = strchr(at, '=')))
        return vgk_arena_copy(&design->arena, at + 1, strcspn(at + 1, "\r\n"));
    at = strstr(xci->text, vgk_arena_format(&design->arena, "_VALUE.%s\"", key));
    if (at && (at = strchr(at, '>')))
        return vgk_arena_copy(&design->arena, at + 1, strcspn(at + 1, "<"));
    at = strstr(xci->text, vgk_arena_format(&design->arena, "\"%s\"", key));
    if (!at || !(at = strstr(at, "\"value\"")) || !(at = strchr(at + strlen("\"value\""), '"')))
        return "";
    return vgk_arena_copy(&design->arena, at + 1, strcspn(at + 1, "\""));
}

static double number_setting(struct design *design, struct source *xci, const char *key) {
    double value = strtod(setting(design, xci, key), NULL);
    return value > 0 && value < 1e9 ? value : 0;
}

bool vgk_block_is_configured_memory(struct design *design, const char *module) {
    struct source *xci = settings_of(design, module);
    return *setting(design, xci, "Write_Width_A") || *setting(design, xci, "data_width");
}

static const struct connection *port_among(const struct instance *instance, const char *names) {
    EACH (connection, instance->connections) {
        if (connection->port && vgk_word_in(connection->port, names))
            return connection;
    }
    return NULL;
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
    return NULL;
}

static bool is_only_memory(const struct design *design, const char *module) {
    EACH (instance, design->missing) {
        if (strcmp((*instance)->module, module) != 0 && port_among(*instance, "douta spo qspo q"))
            return false;
    }
    return true;
}

/* A file of the module's name, or else the only one, if there is also just one block. */
static struct source *likely_contents(struct design *design, const char *module) {
    struct source *named = file_named(design, module, "coe"), *only = NULL;
    named = named ? named : file_named(design, module, "mif");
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

static struct source *find_contents(struct design *design, const struct instance *instance,
                                    struct source *xci) {
    struct source *file = asked_contents(design, instance->module);
    const char *name = setting(design, xci, "Coe_File");
    name = *name ? name : setting(design, xci, "coefficient_file");
    bool writable = port_among(instance, "wea we wren");
    if (!file && *vgk_path_extension(name))
        file = vgk_sources_find(design, xci, name, true);
    if (!file && !writable)
        file = likely_contents(design, instance->module);
    if (file || (writable && !*vgk_path_extension(name)))
        return file;
    vgk_give_up(&design->arena,
                vgk_arena_format(&design->arena, "give its .coe or .mif with --rom %s=FILE",
                                 instance->module),
                "%s: module %s is missing: it looks like a ROM block, but its contents%s%s were "
                "not found",
                vgk_token_place(design, &instance->place), instance->module, *name ? " in " : "",
                name);
}

static int latency_of(struct design *design, struct source *xci, char port) {
    if (!xci)
        return design->desc.rom_latency ? design->desc.rom_latency : 1;
    int latency = 1;
    for (int stage = 0; stage < 2; stage++) {
        const char *key = vgk_arena_format(&design->arena, "Register_Port%c_Output_of_Memory_%s",
                                           port, stage ? "Core" : "Primitives");
        latency += strcmp(setting(design, xci, key), "true") == 0;
    }
    return latency;
}

static const char *memory_text(struct design *design, const struct instance *instance) {
    enum { UNKNOWN_WIDTH = 64, UNKNOWN_DEPTH = 1 << 20 };
    const char *module = instance->module;
    struct source *xci = settings_of(design, module);
    struct source *file = find_contents(design, instance, xci);
    struct memory_shape shape = {"", UNKNOWN_DEPTH, UNKNOWN_WIDTH};
    if (file)
        shape = vgk_data_add_memory(design, file);
    double width =
        number_setting(design, xci, "Write_Width_A") + number_setting(design, xci, "data_width");
    double depth =
        number_setting(design, xci, "Write_Depth_A") + number_setting(design, xci, "depth");
    int latency = latency_of(design, xci, 'A');
    vgk_design_note(design, "%s is replaced by a memory that %s%s%s", module,
                    file ? "holds " : "starts empty", file ? file->path : "",
                    xci || design->desc.rom_latency || port_among(instance, "spo")
                        ? ""
                        : ", with one clock of latency assumed; --rom-latency sets it");
    const struct vgk_field fields[] = {
        VGK_TEXT("file", shape.file),
        VGK_NUMBER("has_file", file != NULL),
        VGK_NUMBER("width", width ? width : shape.width),
        VGK_NUMBER("address_bits", vgk_address_bits(depth ? (uint64_t)depth : shape.depth)),
        VGK_NUMBER("latency_a", latency),
        VGK_NUMBER("latency_b", latency_of(design, xci, 'B')),
        {0}};
    return vgk_stand_in_fill(design, module, memory_block_v_in, fields);
}

enum wizard_port { PORT_OTHER, PORT_IN, PORT_OUT, PORT_RESET, PORT_LOCKED };

static enum wizard_port wizard_role(const char *port) {
    if (vgk_name_is_reset(port))
        return PORT_RESET;
    if (vgk_name_contains(port, "locked") || vgk_name_has(port, "lock extlock"))
        return PORT_LOCKED;
    if (vgk_name_contains(port, "fb"))
        return PORT_OTHER;
    if (vgk_name_has(port, "in i inclk clkin clki refclk ref"))
        return PORT_IN;
    bool numbered = port[0] == 'c' && isdigit((unsigned char)port[1]);
    return numbered || vgk_name_contains(port, "clk clock mhz") ? PORT_OUT : PORT_OTHER;
}

/* With no port that is named as an input, the one on the top's own clock is. */
static const struct connection *wizard_input(struct design *design,
                                             const struct instance *instance) {
    const struct connection *found = NULL;
    EACH (connection, instance->connections) {
        if (!connection->port || !connection->term.net)
            continue;
        const struct net *net = vgk_unit_net(design->top, connection->term.net);
        enum wizard_port role = wizard_role(connection->port);
        if (role == PORT_IN)
            return connection;
        if (role == PORT_OUT && !found &&
            ((net && net->direction == DIRECTION_IN) || vgk_word_in(connection->port, "clk clock")))
            found = connection;
    }
    return found;
}

static bool is_wizard(struct design *design, const struct instance *instance) {
    size_t others = 0, outputs = 0;
    const struct connection *input = wizard_input(design, instance);
    EACH (connection, instance->connections) {
        enum wizard_port role = connection->port ? wizard_role(connection->port) : PORT_OTHER;
        others += role == PORT_OTHER;
        outputs += role == PORT_OUT && connection != input;
    }
    bool by_name = vgk_name_contains(instance->module, "pll wiz mmcm dcm");
    bool by_ports = port_among(instance, "clk_in1 clk_in1_p inclk0 refclk clkin_in");
    return input && outputs && (by_name || (by_ports && !others));
}

/* 0 where only the mode can tell. */
static double wizard_hz(struct design *design, struct source *xci,
                        const struct connection *output) {
    for (int i = 1; xci && i <= 7; i++) {
        struct arena *arena = &design->arena;
        const char *name = setting(design, xci, vgk_arena_format(arena, "CLK_OUT%d_PORT", i));
        if (vgk_word_in(output->port, name))
            return 1e6 * number_setting(design, xci,
                                        vgk_arena_format(arena, "CLKOUT%d_REQUESTED_OUT_FREQ", i));
    }
    return 0;
}

static size_t count_outputs(const struct instance *instance, const struct connection *input) {
    size_t count = 0;
    EACH (connection, instance->connections)
        count += connection != input && connection->port && connection->term.net &&
                 wizard_role(connection->port) == PORT_OUT;
    return count;
}

static void add_wizard_output(struct design *design, const struct instance *instance,
                              const struct connection *output, text_buffer *body) {
    const struct connection *input = wizard_input(design, instance);
    double hz = wizard_hz(design, settings_of(design, instance->module), output);
    const char *why = "its .xci asks";
    if (!hz && count_outputs(instance, input) > 1) {
        hz = vgk_name_hz(output->port) ? vgk_name_hz(output->port) : vgk_name_hz(output->term.net);
        why = "its name says";
    }
    if (hz)
        vgk_design_note(design, "%s has no source: %s is taken to give %.6g MHz, as %s",
                        instance->module, output->port, hz / 1e6, why);
    else
        vgk_design_note(design, "%s has no source: %s is taken to give the mode's pixel clock",
                        instance->module, output->port);
    design->has_wizard |= !hz;
    vgk_text_print(&design->arena, body, "  vgakit_clock #(.HZ(%.0f)) make_%s (%s, %s);\n",
                   hz ? hz : -1, output->port, input->port, output->port);
}

static const char *wizard_text(struct design *design, const struct instance *instance) {
    struct arena *arena = &design->arena;
    const struct connection *input = wizard_input(design, instance);
    text_buffer head = {0}, body = {0};
    const char *reset = "1'b0", *locked = "";
    vgk_text_print(arena, &head, "module @name@ (input %s", input->port);
    EACH (connection, instance->connections) {
        const char *port = connection->port;
        enum wizard_port role = port && connection != input ? wizard_role(port) : PORT_OTHER;
        if (role == PORT_OUT || role == PORT_LOCKED || role == PORT_RESET)
            vgk_text_print(arena, &head, ", %s %s", role == PORT_RESET ? "input" : "output", port);
        if (role == PORT_OUT && connection->term.net)
            add_wizard_output(design, instance, connection, &body);
        else if (role == PORT_RESET && connection->term.net)
            reset = vgk_arena_format(arena, "%s%s", vgk_name_is_active_low(port) ? "!" : "", port);
        else if (role == PORT_LOCKED)
            locked = port;
    }
    vgk_text_print(arena, &head,
                   " @ports@);\n  @parameters@\n%s  vgakit_lock vgakit_lock (%s, %s, %s);\n"
                   "endmodule\n",
                   body.count ? body.items : "", input->port, reset, locked);
    return vgk_stand_in_fill(design, instance->module, head.items, NULL);
}

static bool is_transmitter(const char *module) {
    return vgk_name_contains(module, "dvi tmds") && !vgk_name_contains(module, "dvi2 _rx");
}

struct net vgk_block_port(const char *module, const char *name) {
    static const char words_out[] = "douta doutb spo qspo dpo q";
    static const char words_in[] = "addra addrb dina dinb wea web a d dpra address rdaddress "
                                   "wraddress data";
    bool of_memory = vgk_spelled_in(memory_block_v_in, name).kind != TOKEN_END;
    bool is_output = of_memory ? vgk_word_in(name, words_out)
                               : wizard_role(name) == PORT_OUT || wizard_role(name) == PORT_LOCKED;
    bool is_vector = vgk_word_in(name, words_out) || vgk_word_in(name, words_in) ||
                     vgk_name_contains(name, "probe");
    return (struct net){.signal = {.name = name, .width = is_vector ? 0 : 1},
                        .direction =
                            is_output && !is_transmitter(module) ? DIRECTION_OUT : DIRECTION_IN};
}

const char *vgk_block_spellings(void) {
    return memory_block_v_in;
}

/* What a block is, if nothing comes back from it into the design. */
static const char *only_listens(const struct instance *instance) {
    if (port_among(instance, "probe0") && port_among(instance, "clk"))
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
               : NULL;
}

const char *vgk_block_text(struct design *design, const struct instance *instance) {
    if (port_among(instance, "addra a address rdaddress") &&
        port_among(instance, "douta doutb spo qspo dpo qdpo q"))
        return memory_text(design, instance);
    if (is_wizard(design, instance))
        return wizard_text(design, instance);
    const char *role = only_listens(instance);
    if (!role)
        return NULL;
    vgk_design_note(design, "the %s %s is left out", role, instance->module);
    return vgk_stand_in_fill(design, instance->module,
                             "module @name@ (input vgakit @ports@);\n@parameters@\nendmodule\n",
                             NULL);
}
