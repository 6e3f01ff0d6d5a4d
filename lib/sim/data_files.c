/* The files that a design reads as it runs. Each gets a short name beside the model, so that its
 * contents are no part of the build. */
#include "sim/design.h"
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

struct conversion {
    const struct source *file;
    struct memory_shape *shape;
};

static bool write_converted(FILE *stream, const void *data, struct vgk_error *error) {
    const struct conversion *conversion = data;
    struct vgk_memory memory;
    const char *path = conversion->file->path;
    /* Xilinx's .mif is bare binary words, where Intel's names its radix. */
    const struct vgk_memory_desc desc = {.radix =
                                             vgk_word_in(vgk_path_extension(path), "mif") ? 2 : 0};
    if (!vgk_memory_read(path, &desc, &memory, error))
        return false;
    *conversion->shape = (struct memory_shape){nullptr, memory.words.depth, memory.words.width};
    bool written = vgk_memory_write(stream, &memory, VGK_MEMORY_MEM, error);
    vgk_memory_free(&memory);
    return written;
}

struct memory_shape vgk_data_add_memory(struct design *design, struct source *file) {
    struct memory_shape shape = {};
    const char *text =
        vgk_arena_capture(&design->arena, write_converted, &(struct conversion){file, &shape});
    shape.file = vgk_data_add(design, file, text, strlen(text));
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
        return nullptr;
    struct source *file = vgk_sources_find(design, from, name, is_memory);
    if (!file || file->language)
        return nullptr;
    vgk_source_load(design, file);
    if (needs_converting(file))
        return vgk_data_add_memory(design, file).file;
    /* Verilator drops a last word that no line end follows. */
    const char *text = vgk_arena_format(&design->arena, "%s%s", file->text,
                                        file->size && file->text[file->size - 1] > ' ' ? "\n" : "");
    return vgk_data_add(design, file, text, strlen(text));
}

static bool is_in_unused_unit(const struct source *source, const char *place) {
    EACH (unit, source->units) {
        if (!(*unit)->used && (*unit)->end && (*unit)->start <= place && place < (*unit)->end)
            return true;
    }
    return false;
}

void vgk_data_add_named(struct design *design) {
    EACH (source, design->entered) {
        if ((*source)->origin == ORIGIN_MADE)
            continue;
        EACH (name, (*source)->strings) {
            if (is_in_unused_unit(*source, name->start))
                continue;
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
