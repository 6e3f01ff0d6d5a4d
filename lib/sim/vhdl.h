/* Edits to the copies of VHDL files, which make GHDL take what vendors' tools take. */
#ifndef VGAKIT_SIM_VHDL_H
#define VGAKIT_SIM_VHDL_H

#include "sim/netlist.h"

#define VHDL_VECTORS "std_logic_vector std_ulogic_vector bit_vector unsigned signed"

/* The type after a declaration's colon, past a port's mode. */
static inline const struct token *vgk_vhdl_type(const struct token *colon) {
    return colon + 1 + vgk_token_is(colon + 1, "in out inout buffer");
}

/* The value that a declaration gives after its `:=`, or nullptr. */
static inline const struct token *vgk_vhdl_value(const struct token *declaration) {
    const struct token *at = vgk_token_find(declaration, ":= ; )");
    return vgk_token_is(at, ":=") ? at + 1 : nullptr;
}

static inline bool vgk_vhdl_starts_statement(const struct token *at) {
    return at->kind == TOKEN_NAME && vgk_token_is(at - 1, "; begin then else => loop");
}

/* Points `name` at each of the names before a declaration's colon. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_DECLARED(name, colon)                                                                 \
    for (const struct token *name = (colon) - 1; vgk_token_is(name + 1, ": ,"); name -= 2)
// NOLINTEND(bugprone-macro-parentheses)

/* The `is` after which the declarations of an architecture that opens here start, or nullptr. */
static inline const struct token *vgk_vhdl_architecture(const struct token *at) {
    return vgk_token_is(at, "architecture") && vgk_token_is(at + 4, "is") ? at + 4 : nullptr;
}

/* vhdl_edits.c: the edits that every design gets. */
void vgk_vhdl_edit(struct design *design);

/* The `begin` that ends these declarations, past the bodies of functions. */
const struct token *vgk_vhdl_statements(const struct token *at);

/* From each name that the file lexed last declares, outside components, to its type's token. */
struct map vgk_vhdl_types(struct design *design);

/* Calls a function with the first token of each file in use, and adds a file to them. */
void vgk_vhdl_each(struct design *design, void (*edit)(struct design *, const struct token *));
void vgk_vhdl_add(struct design *design, const char *name, const char *text);

/* vhdl_arithmetic.c: the first always, and the others where GHDL falls short. */
void vgk_vhdl_replace_operators(struct design *design);
void vgk_vhdl_add_division(struct design *design);
void vgk_vhdl_add_less_or_equal(struct design *design);
void vgk_vhdl_add_squares(struct design *design);
void vgk_vhdl_qualify_sums(struct design *design);
void vgk_vhdl_choose_number_types(struct design *design);

/* vhdl_aggregates.c */
void vgk_vhdl_rewrite_aggregates(struct design *design);

/* vhdl_choices.c: the first always, and the second on a complaint. */
void vgk_vhdl_complete_choices(struct design *design, const struct token *at);
void vgk_vhdl_write_choices_as_tests(struct design *design, const struct token *at);

/* vhdl_generics.c: "GENERIC=VALUE" for each that a Verilog instance sets, and then a nullptr. */
name_list vgk_vhdl_generics(struct design *design, const struct unit *parent,
                            const struct instance *instance);

/* vhdl_edges.c, vhdl_ports.c and vhdl_vectors.c */
void vgk_vhdl_edit_edges(struct design *design, const struct token *at);
void vgk_vhdl_edit_ports(struct design *design);
void vgk_vhdl_guard_vectors(struct design *design, const struct token *at);

/* vhdl_repairs.c: returns whether an edit has answered what GHDL's log complains of. */
bool vgk_vhdl_repair(struct design *design, const char *log);

/* GHDL 2.0 drops a latch that nothing has read before it. Gives each signal that may be one an
 * early reader, and returns whether there was any. */
bool vgk_vhdl_keep_latches(struct design *design, const struct netlist *netlist);

/* Makes no more memories if one is a signal that is given a constant. Returns whether that is new.
 */
bool vgk_vhdl_keep_rom_order(struct design *design, const struct netlist *netlist);

/* vhdl_parts.c: lists the foreign modules, and declares those that have no component. */
struct map vgk_vhdl_declare_parts(struct design *design);

/* vhdl_constants.c. Where the netlist has a zero that GHDL 2.0 may have made of another constant,
 * the design's own zeros are written in another way. If one is still there, the design is refused.
 */
bool vgk_netlist_has_doubtful(const struct netlist *netlist, const char *kinds);
void vgk_vhdl_avoid_zeros(struct design *design);
[[noreturn]] void vgk_vhdl_refuse_zero(struct design *design);

/* It loses the first word before X or Z in the same way. Refuses a design that spells such a value.
 */
void vgk_vhdl_refuse_unknown_tails(struct design *design);

#endif
