/* Edits the copies of VHDL files, where vendors' tools do what GHDL does not. */
#include "sim/netlist.h"
#include <string.h>

static const char vendor_libraries[] = "unisim unimacro xilinxcorelib xpm altera altera_mf lpm "
                                       "altera_lnsim ecp5u ecp5um machxo2 ice sb_ice40_components_syn gw1n gw2a";

static void replace(struct design *design, const struct token *first, const struct token *last,
                    const char *text) {
    vgk_source_edit(design, first->source,
                    (struct edit){.start = first->start, .end = vgk_token_end(last), .text = text});
}

static void insert_after(struct design *design, const struct token *token, const char *text) {
    const char *end = vgk_token_end(token);
    vgk_source_edit(design, token->source, (struct edit){.start = end, .end = end, .text = text});
}

/* All of the design is compiled into the one library work, and vendors' libraries are left out. */
static void merge_libraries(struct design *design, const struct token *at) {
    text_buffer libraries = {0};
    vgk_text_add(&design->arena, &libraries, "", 0);
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "use") && vgk_token_is(at + 1, vendor_libraries))
            replace(design, at, vgk_token_item_end(at), NULL);
        else if (vgk_token_is(at + 1, ".") && vgk_token_is(at, libraries.items))
            replace(design, at, at, "work");
        for (bool listed = vgk_token_is(at, "library"); listed && at[1].kind == TOKEN_NAME;) {
            if (!vgk_token_is(++at, "ieee std work")) {
                vgk_text_print(&design->arena, &libraries, "%s ", vgk_token_text(design, at));
                replace(design, at, at, "work");
            }
            listed = vgk_token_is(at + 1, ",");
            at += listed;
        }
    }
}

/* The language starts an integer at its lowest value, and an FPGA at 0. */
static void start_integers_at_zero(struct design *design, const struct token *at) {
    for (bool declaring = false; at->kind != TOKEN_END; at++) {
        declaring = vgk_token_is(at, "signal variable") ? !vgk_token_is(at - 1, "(")
                                                        : declaring && !vgk_token_is(at, "; (");
        if (declaring && vgk_token_is(at, ":") && vgk_token_is(at + 1, "integer") &&
            vgk_token_is(at + 2, ";"))
            insert_after(design, at + 1, " := 0");
    }
}

void vgk_vhdl_edit(struct design *design) {
    EACH (source, design->entered) {
        if ((*source)->language != LANGUAGE_VHDL)
            continue;
        const struct token *first = vgk_lex_vhdl(design, *source);
        merge_libraries(design, first);
        start_integers_at_zero(design, first);
    }
}

/* The `begin` that ends the declarations, past the bodies of functions. */
static const struct token *statements_after(const struct token *at) {
    int bodies = 0;
    for (bool in_heading = false; at->kind != TOKEN_END; at = vgk_token_skip(at)) {
        bodies += in_heading && vgk_token_is(at, "is");
        in_heading = vgk_token_is(at, "function procedure") ? !vgk_token_is(at - 1, "end :")
                                                            : in_heading && !vgk_token_is(at, "; is");
        if (vgk_token_is(at, "begin") && bodies-- == 0)
            break;
    }
    return at;
}

static bool add_readers(struct design *design, const struct token *at, const struct map *signals) {
    bool any = false;
    for (bool declaring = false; at->kind != TOKEN_END; at = vgk_token_skip(at)) {
        declaring = vgk_token_is(at, "signal") || (declaring && !vgk_token_is(at, ": ; is"));
        const char *name = declaring ? vgk_token_text(design, at) : "";
        if (!declaring || !vgk_map_get(signals, vgk_arena_lower(&design->arena, name)))
            continue;
        insert_after(design, statements_after(at),
                     vgk_arena_format(&design->arena,
                                      " process (%s) variable vgakit : boolean; "
                                      "begin vgakit := %s = %s; end process;",
                                      name, name, name));
        any = true;
    }
    return any;
}

static bool has_unknown_part(const struct gate *value) {
    for (size_t i = 0; vgk_gate_is(value, "concat2 concat3 concat4 concatn") && i < value->inputs.count; i++) {
        if (vgk_gate_is(vgk_gate_source(value, i), "const_X"))
            return true;
    }
    return vgk_gate_is(value, "const_X");
}

bool vgk_vhdl_keep_latches(struct design *design, const struct netlist *netlist) {
    struct map signals = {0};
    EACH (module, netlist->modules) {
        EACH (gate, module->gates) {
            const char *name = (*gate)->outputs.items[0].wire->name;
            if (name && has_unknown_part(vgk_gate_source(*gate, 0)))
                vgk_map_put(&design->arena, &signals, vgk_arena_lower(&design->arena, name), design);
        }
    }
    bool any = false;
    EACH (source, design->entered) {
        if (signals.count && (*source)->language == LANGUAGE_VHDL && (*source)->origin != ORIGIN_MADE)
            any |= add_readers(design, vgk_lex_vhdl(design, *source), &signals);
    }
    return any;
}
