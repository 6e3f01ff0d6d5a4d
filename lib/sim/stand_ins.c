/* Gives sources to the modules that only a vendor's tools have. */
#include "sim/design.h"
#include <string.h>

typedef LIST(struct vgk_field) field_list;

static void declare_new(struct design *design, struct map *known, text_buffer *text,
                        const char *format, const char *name) {
    if (!name || *name == '*' || vgk_map_get(known, name))
        return;
    vgk_map_put(&design->arena, known, name, design);
    vgk_text_print(&design->arena, text, format, name);
}

static bool is_connected(const struct design *design, const char *module, const char *port) {
    EACH (instance, design->missing) {
        EACH (connection, (*instance)->connections) {
            if (strcmp((*instance)->module, module) == 0 && connection->term.net &&
                (!connection->port || *connection->port == '*' || !strcmp(connection->port, port)))
                return true;
        }
    }
    return false;
}

const char *vgk_stand_in_fill(struct design *design, const char *module, const char *template_text,
                              const struct vgk_field *fields) {
    struct arena *arena = &design->arena;
    field_list all = {};
    for (; fields && fields->name; fields++)
        PUSH(arena, all, *fields);
    struct map known = {};
    struct lexer lexer = {template_text, template_text + strlen(template_text), nullptr, false};
    for (struct token token, last = {}; (token = vgk_lex(&lexer)).kind; last = token) {
        const char *name = vgk_token_text(design, &token);
        if (vgk_token_is(&last, "if") && token.kind == TOKEN_NAME)
            PUSH(arena, all, VGK_NUMBER(name, is_connected(design, module, name)));
        else if (!vgk_is_symbol(&last, '@') && !vgk_is_symbol(&last, '.'))
            vgk_map_put(arena, &known, name, design);
    }
    text_buffer ports = {}, parameters = {};
    EACH (instance, design->missing) {
        if (strcmp((*instance)->module, module) != 0)
            continue;
        EACH (connection, (*instance)->connections)
            declare_new(design, &known, &ports, ", input %s ", connection->port);
        EACH (override, (*instance)->overrides)
            declare_new(design, &known, &parameters, "parameter %s = 0; ", override->name);
    }
    PUSH(arena, all, VGK_TEXT("name", module));
    PUSH(arena, all, VGK_TEXT("ports", vgk_text_of(ports)));
    PUSH(arena, all, VGK_TEXT("parameters", vgk_text_of(parameters)));
    PUSH(arena, all, (struct vgk_field){});
    return vgk_arena_fill(arena, template_text, all.items);
}

void vgk_stand_in_refuse(struct design *design, const struct instance *instance) {
    const char *opening = vgk_arena_format(&design->arena, "module %s(", instance->module);
    EACH (source, design->sources) {
        if ((*source)->language == LANGUAGE_VERILOG && (*source)->text &&
            strstr((*source)->text, opening))
            vgk_give_up(&design->arena,
                        "look above it for a missing endmodule or bracket, a comment or an `ifdef",
                        "%s: module %s is missing, though %s seems to declare it",
                        vgk_token_place(design, &instance->place), instance->module,
                        (*source)->path);
    }
    const struct source *drawing = vgk_block_drawing(design, instance->module);
    if (drawing)
        vgk_give_up(&design->arena, "let the vendor's tools write it as HDL, and give that file",
                    "%s: module %s is missing: %s is a drawing, which cannot be run",
                    vgk_token_place(design, &instance->place), instance->module, drawing->path);
    const char *hint = vgk_arena_format(
        &design->arena,
        "give the file that declares %s, or its folder with --include; for a vendor's block, "
        "write a module of that name and those ports",
        instance->module);
    vgk_give_up(&design->arena, hint, "%s: module %s is missing",
                vgk_token_place(design, &instance->place), instance->module);
}

static bool may_be_unused(const struct design *design, const char *module) {
    EACH (instance, design->missing) {
        if (strcmp((*instance)->module, module) != 0)
            continue;
        if (!(*instance)->is_generated ||
            ((*instance)->connections.count && !(*instance)->connections.items[0].port))
            return false;
    }
    return *module != '\\';
}

/* Only the simulator knows whether a generated instance exists. If it does, its stand-in says so.
 */
static const char *block_text(struct design *design, const struct instance *instance) {
    const char *text = vgk_block_text(design, instance);
    if (text)
        return text;
    if (!may_be_unused(design, instance->module))
        vgk_stand_in_refuse(design, instance);
    return vgk_stand_in_fill(design, instance->module,
                             "module @name@ (input vgakit @ports@);\n@parameters@\n"
                             "initial $display(\"" MISSING_MARK "@name@\");\nendmodule\n",
                             nullptr);
}

static const char *primitive_text(struct design *design, const struct instance *instance) {
    const char *spelling = vgk_primitive_spelling(design, instance->module);
    bool is_meant = spelling && (strcmp(spelling, instance->module) == 0 ||
                                 vgk_primitive_fits(design, instance));
    return is_meant ? vgk_primitive_text(design, instance->module) : nullptr;
}

static void check_roms(struct design *design) {
    name_list modules = {};
    EACH (instance, design->missing)
        PUSH(&design->arena, modules, (*instance)->module);
    for (const char *const *rom = design->desc.roms; rom && *rom; rom++) {
        const char *name = vgk_arena_copy(&design->arena, *rom, strcspn(*rom, "="));
        bool is_missing = false;
        EACH (module, modules)
            is_missing |= strcmp(*module, name) == 0;
        if (is_missing)
            continue;
        vgk_fail_unknown(design->arena.error, "block with no source", name, modules.items,
                         modules.count);
        vgk_require(&design->arena, vgk_fail_at(design->arena.error, "--rom"));
    }
}

void vgk_stand_ins_add(struct design *design) {
    struct map done = {};
    check_roms(design);
    EACH (instance, design->missing) {
        const char *module = (*instance)->module;
        if (vgk_map_get(&done, module))
            continue;
        vgk_map_put(&design->arena, &done, module, design);
        const char *text = primitive_text(design, *instance);
        text = text ? text : block_text(design, *instance);
        design->makes_clocks |= strstr(text, "vgakit_clock") != nullptr;
        vgk_source_make(design, vgk_arena_format(&design->arena, "the stand-in for %s", module),
                        LANGUAGE_VERILOG, text);
    }
}
