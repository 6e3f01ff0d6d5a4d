/* The simulator compiles copies of the sources, with plain names and with the edits applied. Lines
 * keep their numbers, so that its messages need only the names put back. */
#include "sim/state.h"
#include <stdlib.h>
#include <string.h>

static const char *copy_name(struct design *design, struct source *source) {
    if (!source->copy) {
        const char *extension = source->language == LANGUAGE_VHDL ? "vhd" : "sv";
        source->copy =
            vgk_arena_format(&design->arena, "source-%zu.%s", design->copies++, extension);
    }
    return source->copy;
}

static void blank_unused_units(struct design *design, struct source *source) {
    EACH (unit, source->units) {
        if (!(*unit)->used && (*unit)->end)
            vgk_source_edit(design, source,
                            (struct edit){.start = (*unit)->start, .end = (*unit)->end});
        EACH (instance, (*unit)->instances) {
            if (instance->name || !instance->list || !instance->unit)
                continue;
            const char *name = vgk_arena_format(&design->arena, " unnamed_%zu ",
                                                (size_t)(instance->list - source->text));
            vgk_source_edit(
                design, source,
                (struct edit){.start = instance->list, .end = instance->list, .text = name});
        }
    }
}

static int by_place(const void *left, const void *right) {
    const struct edit *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if ((a->end == a->start) != (b->end == b->start))
        return a->end == a->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Macros that a dropped module defines, and its conditions, still count after it. */
static void add_blanked(struct arena *arena, text_buffer *text, const struct edit *edit) {
    for (const char *at = edit->start; (at = memchr(at, '\n', (size_t)(edit->end - at)));) {
        vgk_text_add(arena, text, at++, 1);
        const char *word = at + strspn(at, " \t"), *end = word + strcspn(word, "\n");
        struct token first = vgk_lex(&(struct lexer){word, end, nullptr, false});
        if (first.start == word && end < edit->end && end[-1] != '\\' && end[-2] != '\\' &&
            vgk_token_is(&first, "`define `undef `ifdef `ifndef `elsif `else `endif"))
            vgk_text_add(arena, text, word, (size_t)(end - word));
    }
}

static bool repeats(const struct source *source, const struct edit *edit) {
    for (const struct edit *other = edit;
         other > source->edits.items && (--other)->start == edit->start;) {
        if (edit->text && other->text && strcmp(edit->text, other->text) == 0)
            return true;
    }
    return false;
}

static text_buffer edited_text(struct design *design, struct source *source) {
    struct arena *arena = &design->arena;
    text_buffer text = {};
    const char *at = source->text;
    if (source->edits.count)
        qsort(source->edits.items, source->edits.count, sizeof(struct edit), by_place);
    EACH (edit, source->edits) {
        if (edit->start < at || repeats(source, edit))
            continue;
        vgk_text_add(arena, &text, at, (size_t)(edit->start - at));
        if (edit->included)
            vgk_text_print(arena, &text, "\"%s\"", copy_name(design, edit->included));
        else
            vgk_text_print(arena, &text, "%s", edit->text ? edit->text : " ");
        add_blanked(arena, &text, edit);
        at = edit->end;
    }
    vgk_text_add(arena, &text, at, (size_t)(source->text + source->size - at));
    vgk_text_add(arena, &text, "\n", 1);
    return text;
}

name_list vgk_copies_write(struct vgk_sim *sim, bool vhdl, struct cache_key *key) {
    struct design *design = &sim->design;
    name_list names = {};
    EACH (source, design->order) {
        if (((*source)->language == LANGUAGE_VHDL) == vhdl)
            PUSH(&design->arena, names, copy_name(design, *source));
    }
    EACH (source, design->entered) {
        if (((*source)->language == LANGUAGE_VHDL) != vhdl)
            continue;
        blank_unused_units(design, *source);
        const char *name = copy_name(design, *source);
        text_buffer text = edited_text(design, *source);
        vgk_workspace_write(sim, name, text.items, text.count);
        vgk_key_add(key, name, strlen(name));
        vgk_key_add(key, text.items, text.count);
    }
    EACH (data, design->data_files)
        vgk_workspace_write(sim, data->name, data->text, data->size);
    return names;
}

static const char *original_of(const struct design *design, const char *at, size_t *size) {
    EACH (source, design->sources) {
        if ((*source)->copy && strncmp(at, (*source)->copy, *size = strlen((*source)->copy)) == 0)
            return (*source)->path;
    }
    EACH (data, design->data_files) {
        if (strncmp(at, data->name, *size = strlen(data->name)) == 0)
            return data->source->path;
    }
    return nullptr;
}

const char *vgk_copies_translate(struct vgk_sim *sim, const char *log) {
    text_buffer text = {};
    for (size_t size; *log; log += size) {
        const char *name = log + 2 * (strncmp(log, "./", 2) == 0);
        const char *original = strncmp(name, "source-", 7) == 0 || strncmp(name, "data-", 5) == 0
                                   ? original_of(&sim->design, name, &size)
                                   : nullptr;
        size = original ? size + (size_t)(name - log) : 1;
        vgk_text_add(&sim->design.arena, &text, original ? original : log,
                     original ? strlen(original) : 1);
    }
    return vgk_text_of(text);
}
