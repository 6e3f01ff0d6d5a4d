/* A source's text, the edits that its copy gets, and what the user is told about it. */
#include "base/text.h"
#include "sim/design.h"
#include <stdarg.h>
#include <string.h>
#include <vgakit/os.h>

void vgk_source_load(struct design *design, struct source *source) {
    struct arena *arena = &design->arena;
    if (source->text)
        return;
    struct vgk_bytes bytes;
    struct vgk_span span;
    vgk_require(arena,
                vgk_os_read_file(source->path, VGK_SIM_MAX_FILE_BYTES, &bytes, arena->error));
    char *data = vgk_arena_adopt(arena, bytes.data, bytes.size);
    design->loaded_bytes += bytes.size;
    if (design->loaded_bytes > VGK_SIM_MAX_TOTAL_BYTES)
        vgk_give_up(arena, "give the design's own files",
                    "%s: the sources pass the limit of %d MiB", source->path,
                    VGK_SIM_MAX_TOTAL_BYTES >> 20);
    vgk_require(arena, vgk_text_open(source->path, data, bytes.size, &span, arena->error));
    source->text = data + (span.start - data);
    source->size = vgk_span_size(span);
    for (char *at = source->text; at < span.end; at++) {
        if (*at == '\0' || *at == '\x1a' || (at[0] == '\r' && at[1] != '\n'))
            *at = *at == '\r' ? '\n' : ' ';
    }
    if (source->language == LANGUAGE_VERILOG)
        vgk_verilog_prepare(design, source);
}

void vgk_source_edit(struct design *design, struct source *source, struct edit edit) {
    if (!source)
        return;
    edit.order = source->edits.count;
    PUSH(&design->arena, source->edits, edit);
}

void vgk_tokens_replace(struct design *design, const struct token *first, const struct token *last,
                        const char *text) {
    if (first->source == last->source && first->start <= last->start)
        vgk_source_edit(
            design, first->source,
            (struct edit){.start = first->start, .end = vgk_token_end(last), .text = text});
}

void vgk_token_append(struct design *design, const struct token *token, const char *text) {
    const char *end = vgk_token_end(token);
    vgk_source_edit(design, token->source, (struct edit){.start = end, .end = end, .text = text});
}

const char *vgk_tokens_text(struct design *design, const struct token *first,
                            const struct token *end) {
    text_buffer text = {};
    for (const struct token *at = first; at < end; at++) {
        bool parted = at > first && at->start != vgk_token_end(at - 1);
        vgk_text_print(&design->arena, &text, "%s%.*s", parted ? " " : "", (int)at->size,
                       at->start);
    }
    return vgk_text_of(text);
}

const char *vgk_token_place(struct design *design, const struct token *token) {
    if (!token->source)
        return "a macro";
    size_t line = 1;
    for (const char *at = token->source->text; at < token->start; at++)
        line += *at == '\n';
    return vgk_arena_format(&design->arena, "%s:%zu", token->source->path, line);
}

void vgk_design_note(struct design *design, const char *format, ...) {
    char note[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(note, sizeof note, format, values);
    va_end(values);
    for (size_t i = 0; i < design->notes.count; i++) {
        if (strcmp(design->notes.items[i], note) == 0)
            return;
    }
    PUSH(&design->arena, design->notes, vgk_arena_copy(&design->arena, note, strlen(note)));
}
