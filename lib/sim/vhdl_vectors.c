/* GHDL 2.0 takes the wrong end of a constant when one branch gives it to a whole vector and another
 * assigns only a part. So such a vector gets its whole values by way of a multiplexer that always
 * chooses them, which the simulator then removes. */
#include "sim/vhdl.h"

struct vector {
    bool is_ambiguous; /* the file gives this name to something else too */
    bool has_parts;
};

static struct vector *vector_named(struct design *design, const struct map *vectors,
                                   const struct token *name) {
    return vgk_map_get(vectors, vgk_token_key(design, name));
}

static void read_declaration(struct design *design, struct map *vectors,
                             const struct token *colon) {
    const struct token *type = vgk_vhdl_type(colon);
    EACH_DECLARED (name, colon) {
        struct vector *vector = vector_named(design, vectors, name);
        if (!vector)
            vector = vgk_arena_new(&design->arena, sizeof *vector);
        vector->is_ambiguous |= !vgk_token_is(type, VHDL_VECTORS);
        vgk_map_put(&design->arena, vectors, vgk_token_key(design, name), vector);
    }
}

static struct map list_vectors(struct design *design, const struct token *at) {
    struct map vectors = {};
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, ":"))
            read_declaration(design, &vectors, at);
        struct vector *vector = vgk_token_is(at + 1, "(") && vgk_vhdl_starts_statement(at)
                                    ? vector_named(design, &vectors, at)
                                    : nullptr;
        if (vector && vgk_token_is(vgk_token_skip(at + 1), "<= :="))
            vector->has_parts = true;
    }
    return vectors;
}

static bool wrap_assignment(struct design *design, const struct map *vectors,
                            const struct token *target) {
    const struct vector *vector = vector_named(design, vectors, target);
    if (!vector || vector->is_ambiguous || !vector->has_parts || vgk_token_is(target + 3, "others"))
        return false;
    const char *name = vgk_token_text(design, target);
    vgk_tokens_replace(design, target, target,
                       vgk_arena_format(&design->arena, "if vgakit_always then %s", name));
    vgk_token_append(design, vgk_token_item_end(target),
                     vgk_arena_format(&design->arena, " else %s %s (others => '0'); end if;", name,
                                      vgk_token_text(design, target + 1)));
    return true;
}

void vgk_vhdl_guard_vectors(struct design *design, const struct token *at) {
    struct map vectors = list_vectors(design, at);
    const struct token *architecture = nullptr;
    for (bool in_process = false; at->kind != TOKEN_END; at++) {
        if (vgk_vhdl_architecture(at))
            architecture = vgk_vhdl_architecture(at);
        if (vgk_token_is(at, "process"))
            in_process = !vgk_token_is(at - 1, "end");
        if (in_process && architecture && vgk_token_is(at + 1, "<= :=") &&
            vgk_vhdl_starts_statement(at) && wrap_assignment(design, &vectors, at))
            vgk_token_append(design, architecture, " signal vgakit_always : boolean := true;");
    }
}
