/* The generics that Verilog gives a VHDL entity, as GHDL's -g option takes them. */
#include "sim/vhdl.h"
#include <math.h>
#include <strings.h>

struct declared_generic {
    const char *name;
    struct token type;
};

/* The one of this name, or with no name the one at this position. Its name is nullptr if none is.
 */
static struct declared_generic find_generic(struct design *design, const struct unit *entity,
                                            const char *name, size_t position) {
    struct lexer lexer = {entity->place.start, entity->source->text + entity->source->size,
                          entity->source, true};
    const struct token *list = vgk_lex_all(design, lexer) + 3;
    const struct token *end = vgk_token_is(list - 1, "generic") ? vgk_token_skip(list) : list;
    for (const struct token *at = list + 1; at < end; at = vgk_token_skip(at)) {
        if (!vgk_token_is(at + 1, ", :"))
            continue;
        if (name ? vgk_token_is(at, name) : position-- == 0)
            return (struct declared_generic){vgk_token_text(design, at),
                                             *vgk_vhdl_type(vgk_token_find(at, ":"))};
    }
    return (struct declared_generic){};
}

static const char *binary_digits(struct design *design, const struct override *given) {
    char *digits = vgk_arena_new(&design->arena, (size_t)given->width + 1);
    for (int bit = 0; bit < given->width; bit++)
        digits[given->width - 1 - bit] = (char)('0' + ((uint64_t)given->value >> bit & 1));
    return digits;
}

/* nullptr where the value cannot be told from the Verilog's text. */
static const char *value_text(struct design *design, const struct override *given,
                              const struct token *type) {
    if (given->string)
        return *given->string ? given->string : nullptr;
    if (!(fabs(given->value) < 0x1p53))
        return nullptr;
    if (vgk_token_is(type, "boolean"))
        return given->value ? "true" : "false";
    if (vgk_token_is(type, "std_logic std_ulogic bit"))
        return given->value ? "'1'" : "'0'";
    if (vgk_token_is(type, VHDL_VECTORS))
        return given->width && given->value >= 0 ? binary_digits(design, given) : nullptr;
    return vgk_arena_format(&design->arena, "%.0f", given->value);
}

name_list vgk_vhdl_generics(struct design *design, const struct unit *parent,
                            const struct instance *instance) {
    bool has_defaults =
        !parent->is_overridden &&
        !(parent == design->top && design->desc.parameters && *design->desc.parameters);
    name_list generics = {};
    EACH (given, instance->overrides) {
        struct declared_generic generic =
            find_generic(design, instance->unit, given->name, generics.count);
        const char *place = vgk_token_place(design, &instance->place);
        if (!generic.name)
            vgk_give_up(&design->arena, "compare the instance with the entity",
                        "%s: the VHDL entity %s has no such generic%s%s", place, instance->module,
                        given->name ? " as " : "", given->name ? given->name : "");
        const char *value =
            has_defaults || !given->has_names ? value_text(design, given, &generic.type) : nullptr;
        if (!value)
            vgk_give_up(&design->arena,
                        "give it a plain number or string, and a vector a number with a size",
                        "%s: cannot work out the generic %s of the VHDL entity %s", place,
                        generic.name, instance->module);
        PUSH(&design->arena, generics,
             vgk_arena_format(&design->arena, "%s=%s", generic.name, value));
    }
    PUSH(&design->arena, generics, nullptr);
    return generics;
}
