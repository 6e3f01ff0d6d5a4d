/* Stands in for a clock wizard, whose ports are known by their names. */
#include "base/text.h"
#include "sim/blocks.h"
#include <string.h>

enum wizard_port vgk_wizard_role(const char *port) {
    if (vgk_name_is_reset(port))
        return PORT_RESET;
    if (vgk_name_contains(port, "locked") || vgk_name_has(port, "lock extlock"))
        return PORT_LOCKED;
    if (vgk_name_contains(port, "fb"))
        return PORT_OTHER;
    if (vgk_name_has(port, "in i inclk clkin clki refclk ref"))
        return PORT_IN;
    bool numbered = port[0] == 'c' && vgk_is_digit(port[1]);
    return numbered || vgk_name_contains(port, "clk clock mhz") ? PORT_OUT : PORT_OTHER;
}

static bool is_top_input(const struct design *design, const char *name) {
    EACH (use, design->top->uses) {
        if (use->kind == USE_ASSIGNMENT && strcmp(use->target, name) == 0)
            name = use->term.net;
    }
    const struct net *net = vgk_unit_net(design->top, name);
    return net && net->direction == DIRECTION_IN;
}

/* With no port that is named as an input, the one on the top's own clock is. */
static const struct connection *wizard_input(struct design *design,
                                             const struct instance *instance) {
    const struct connection *found = nullptr;
    EACH (connection, instance->connections) {
        if (!connection->port || !connection->term.net)
            continue;
        enum wizard_port role = vgk_wizard_role(connection->port);
        if (role == PORT_IN)
            return connection;
        if (role == PORT_OUT && !found &&
            (is_top_input(design, connection->term.net) ||
             vgk_word_in(connection->port, "clk clock")))
            found = connection;
    }
    return found;
}

static bool has_wizards_name(const struct instance *instance) {
    return vgk_name_contains(instance->module, "pll wiz mmcm dcm");
}

static bool has_wizards_input(const struct instance *instance) {
    return vgk_port_among(instance, "clk_in1 clk_in1_p inclk0 refclk clkin_in");
}

/* A block that was renamed throughout still counts, if it has only clocks and each output names a
 * rate such as a PLL makes. */
bool vgk_is_wizard(struct design *design, const struct instance *instance) {
    size_t others = 0, outputs = 0, named_rates = 0;
    const struct connection *input = wizard_input(design, instance);
    EACH (connection, instance->connections) {
        enum wizard_port role = connection->port ? vgk_wizard_role(connection->port) : PORT_OTHER;
        others += role == PORT_OTHER;
        if (role == PORT_OUT && connection != input) {
            outputs++;
            named_rates +=
                vgk_name_contains(connection->port, "m") && vgk_name_hz(connection->port) >= 1e6;
        }
    }
    bool by_ports = !others && (has_wizards_input(instance) || named_rates == outputs);
    return input && outputs && (has_wizards_name(instance) || by_ports);
}

/* 0 where only the mode can tell. */
static double wizard_hz(struct design *design, struct source *xci,
                        const struct connection *output) {
    for (int i = 1; xci && i <= 7; i++) {
        struct arena *arena = &design->arena;
        const char *name =
            vgk_block_setting(design, xci, vgk_arena_format(arena, "CLK_OUT%d_PORT", i));
        if (vgk_word_in(output->port, name))
            return 1e6 *
                   vgk_block_number(design, xci,
                                    vgk_arena_format(arena, "CLKOUT%d_REQUESTED_OUT_FREQ", i));
    }
    return 0;
}

static size_t count_outputs(const struct instance *instance, const struct connection *input) {
    size_t count = 0;
    EACH (connection, instance->connections)
        count += connection != input && connection->port && connection->term.net &&
                 vgk_wizard_role(connection->port) == PORT_OUT;
    return count;
}

static void add_wizard_output(struct design *design, const struct instance *instance,
                              const struct connection *output, text_buffer *body) {
    const struct connection *input = wizard_input(design, instance);
    double hz = wizard_hz(design, vgk_block_settings(design, instance->module), output);
    const char *why = "its .xci asks";
    bool is_renamed = !has_wizards_name(instance) && !has_wizards_input(instance);
    if (!hz && (is_renamed || count_outputs(instance, input) > 1)) {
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

const char *vgk_wizard_text(struct design *design, const struct instance *instance) {
    struct arena *arena = &design->arena;
    const struct connection *input = wizard_input(design, instance);
    text_buffer head = {}, body = {};
    const char *reset = "1'b0", *locked = "";
    vgk_text_print(arena, &head, "module @name@ (input %s", input->port);
    EACH (connection, instance->connections) {
        const char *port = connection->port;
        enum wizard_port role = port && connection != input ? vgk_wizard_role(port) : PORT_OTHER;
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
                   vgk_text_of(body), input->port, reset, locked);
    return vgk_stand_in_fill(design, instance->module, head.items, nullptr);
}
