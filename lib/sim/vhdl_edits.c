/* Edits the copies of VHDL files, where vendors' tools do what GHDL does not. */
#include "sim/vhdl.h"
#include <string.h>

static const char vendor_libraries[] =
    "unisim unimacro xilinxcorelib xpm altera altera_mf lpm "
    "altera_lnsim ecp5u ecp5um machxo2 ice sb_ice40_components_syn gw1n gw2a";

/* All of the design is compiled into the one library work, and vendors' libraries are left out. */
static void merge_libraries(struct design *design, const struct token *at) {
    text_buffer libraries = {};
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "use") && vgk_token_is(at + 1, vendor_libraries))
            vgk_tokens_replace(design, at, vgk_token_item_end(at), nullptr);
        else if (vgk_token_is(at + 1, ".") && vgk_token_is(at, vgk_text_of(libraries)))
            vgk_tokens_replace(design, at, at, "work");
        for (bool listed = vgk_token_is(at, "library"); listed && at[1].kind == TOKEN_NAME;) {
            if (!vgk_token_is(++at, "ieee std work")) {
                vgk_text_print(&design->arena, &libraries, "%s ", vgk_token_text(design, at));
                vgk_tokens_replace(design, at, at, "work");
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
            vgk_token_append(design, at + 1, " := 0");
    }
}

/* A string of no length cannot be filled, but vendors' tools pass over a default that is not used.
 */
static void empty_open_strings(struct design *design, const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "string") && vgk_token_is(at + 1, ":=") &&
            vgk_token_is(at + 3, "others"))
            vgk_tokens_replace(design, at + 2, vgk_token_skip(at + 2) - 1, "\"\"");
    }
}

const struct token *vgk_vhdl_statements(const struct token *at) {
    int bodies = 0;
    for (bool in_heading = false; at->kind != TOKEN_END; at = vgk_token_skip(at)) {
        bodies += in_heading && vgk_token_is(at, "is");
        in_heading = vgk_token_is(at, "function procedure")
                         ? !vgk_token_is(at - 1, "end :")
                         : in_heading && !vgk_token_is(at, "; is");
        if (vgk_token_is(at, "begin") && bodies-- == 0)
            break;
    }
    return at;
}

struct map vgk_vhdl_types(struct design *design) {
    struct map types = {};
    bool in_component = false;
    for (struct token *at = design->tokens.items + TOKEN_MARGIN; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "component"))
            in_component = !vgk_token_is(at - 1, "end :");
        if (in_component || !vgk_token_is(at, ":"))
            continue;
        EACH_DECLARED (name, at)
            vgk_map_put(&design->arena, &types, vgk_token_key(design, name),
                        at + (vgk_vhdl_type(at) - at));
    }
    return types;
}

void vgk_vhdl_each(struct design *design, void (*edit)(struct design *, const struct token *)) {
    EACH (source, design->entered) {
        if ((*source)->language == LANGUAGE_VHDL && (*source)->origin != ORIGIN_MADE)
            edit(design, vgk_lex_vhdl(design, *source));
    }
}

void vgk_vhdl_add(struct design *design, const char *name, const char *text) {
    struct source *source = vgk_source_make(design, name, LANGUAGE_VHDL, text);
    source->surveyed = true;
    PUSH(&design->arena, design->order, source);
    PUSH(&design->arena, design->entered, source);
}

void vgk_vhdl_edit(struct design *design) {
    vgk_vhdl_each(design, merge_libraries);
    vgk_vhdl_each(design, start_integers_at_zero);
    vgk_vhdl_each(design, empty_open_strings);
    vgk_vhdl_each(design, vgk_vhdl_complete_choices);
    vgk_vhdl_each(design, vgk_vhdl_guard_vectors);
    vgk_vhdl_each(design, vgk_vhdl_edit_edges);
    vgk_vhdl_edit_ports(design);
    vgk_vhdl_replace_operators(design);
}
