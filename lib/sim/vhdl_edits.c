/* Edits the copies of VHDL files, where vendors' tools do what GHDL does not. */
#include "sim/netlist.h"
#include <string.h>

static const char vendor_libraries[] =
    "unisim unimacro xilinxcorelib xpm altera altera_mf lpm "
    "altera_lnsim ecp5u ecp5um machxo2 ice sb_ice40_components_syn gw1n gw2a";

/* All of the design is compiled into the one library work, and vendors' libraries are left out. */
static void merge_libraries(struct design *design, const struct token *at) {
    text_buffer libraries = {0};
    vgk_text_add(&design->arena, &libraries, "", 0);
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "use") && vgk_token_is(at + 1, vendor_libraries))
            vgk_tokens_replace(design, at, vgk_token_item_end(at), NULL);
        else if (vgk_token_is(at + 1, ".") && vgk_token_is(at, libraries.items))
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

/* The choices so far of a case statement, or of a selected assignment. */
struct choices {
    bool ends_at_semicolon;
    uint64_t count;
    size_t bits;                      /* of each choice, or 0 once one is no literal */
    const struct token *first, *last; /* those after the last `when` */
};

static size_t literal_bits(const struct token *at) {
    if (at->kind == TOKEN_STRING)
        return (at->size - 2) * (vgk_token_is(at - 1, "x") ? 4 : 1);
    return at->kind == TOKEN_NUMBER && *at->start == '\'';
}

static void read_choices(struct choices *choices, const struct token *when) {
    const struct token *at = when, *first = when + 1;
    uint64_t count = 0;
    size_t bits;
    do {
        at += 1 + vgk_token_is(at + 1, "x b");
        bits = literal_bits(at);
        count++;
    } while (bits && vgk_token_is(++at, "|"));
    if (bits || vgk_token_is(first, "others"))
        *choices = (struct choices){choices->ends_at_semicolon, choices->count + count, bits, first,
                                    at - 1};
}

/* For synthesis, choices that cover every 0 and 1 need no `others` for U, X and Z. */
static void complete_choices(struct design *design, const struct token *at) {
    LIST(struct choices) open = {0};
    for (; at->kind != TOKEN_END; at++) {
        struct choices *inner = open.count ? &open.items[open.count - 1] : NULL;
        bool opens = vgk_token_is(at, "case select") && !vgk_token_is(at - 1, "end");
        if (opens) {
            PUSH(&design->arena, open,
                 (struct choices){.ends_at_semicolon = vgk_token_is(at, "select")});
        } else if (inner && vgk_token_is(at, "when")) {
            read_choices(inner, at);
        } else if (inner && vgk_token_is(at, inner->ends_at_semicolon ? ";" : "case")) {
            if (inner->bits && inner->bits < 64 && inner->count == (uint64_t)1 << inner->bits)
                vgk_tokens_replace(design, inner->first, inner->last, "others");
            open.count--;
        }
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
    vgk_vhdl_each(design, complete_choices);
    vgk_vhdl_each(design, vgk_vhdl_guard_vectors);
    vgk_vhdl_edit_ports(design);
    vgk_vhdl_replace_operators(design);
}
