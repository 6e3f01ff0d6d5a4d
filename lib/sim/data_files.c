/* The files that a design reads as it runs. Each gets a short name beside the model, so that its
 * contents are no part of the build. */
#include "base/text.h"
#include "sim/design.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/memory_file.h>
#include <vgakit/path.h>

const char *vgk_data_add(struct design *design, const struct source *file, const char *text,
                         size_t size) {
    EACH (known, design->data_files) {
        if (known->source == file && known->size == size && !memcmp(known->text, text, size))
            return known->name;
    }
    const char *name = vgk_arena_format(&design->arena, "data-%zu.m", design->data_files.count);
    PUSH(&design->arena, design->data_files, (struct data_file){name, text, size, file});
    return name;
}

struct memory_shape vgk_data_add_memory(struct design *design, struct source *file) {
    struct arena *arena = &design->arena;
    struct vgk_memory memory;
    vgk_require(arena, vgk_memory_read(file->path, NULL, &memory, arena->error));
    struct memory_shape shape = {.depth = memory.words.depth, .width = memory.words.width};
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    bool written = stream && vgk_memory_write(stream, &memory, VGK_MEMORY_MEM, arena->error) &&
                   !ferror(stream);
    vgk_memory_free(&memory);
    if ((stream && fclose(stream) != 0) || !written) {
        free(text);
        text = NULL;
    }
    shape.file = vgk_data_add(design, file, vgk_arena_adopt(arena, text, size), size);
    return shape;
}

/* A vendor's memory takes its own formats, which the stand-in cannot read. Vivado's .mif, like any
 * file that VHDL reads itself, is bare words. */
static bool needs_converting(const struct source *file) {
    const char *extension = vgk_path_extension(file->path);
    return (vgk_word_in(extension, "mif coe") && strchr(file->text, '=')) ||
           file->text[strspn(file->text, " \t\r\n")] == ':';
}

static const char *add_named(struct design *design, const struct source *from, const char *name) {
    const char *extension = vgk_path_extension(name);
    bool is_memory = vgk_word_in(extension, "mem hex mif coe dat data txt list rom init vmem mi");
    if (!*extension || strchr(name, '%') || strchr(extension, ' '))
        return NULL;
    struct source *file = vgk_sources_find(design, from, name, is_memory);
    if (!file || file->language)
        return NULL;
    vgk_source_load(design, file);
    if (needs_converting(file))
        return vgk_data_add_memory(design, file).file;
    /* Verilator drops a last word that no line end follows. */
    const char *text = vgk_arena_format(&design->arena, "%s%s", file->text,
                                        file->size && file->text[file->size - 1] > ' ' ? "\n" : "");
    return vgk_data_add(design, file, text, strlen(text));
}

void vgk_data_add_named(struct design *design) {
    EACH (source, design->entered) {
        if ((*source)->origin == ORIGIN_MADE)
            continue;
        EACH (name, (*source)->strings) {
            const char *written =
                vgk_arena_copy(&design->arena, name->string.start + 1, name->string.size - 2);
            const char *copy = add_named(design, *source, written);
            if (copy)
                vgk_source_edit(
                    design, *source,
                    (struct edit){.start = name->start,
                                  .end = name->end,
                                  .text = vgk_arena_format(&design->arena, "\"%s\"", copy)});
        }
    }
}
