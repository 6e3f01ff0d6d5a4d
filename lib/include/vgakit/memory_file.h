/* Memory files: $readmem text, Xilinx .coe, Intel .mif and HEX, Gowin .mi, and raw bytes.
 *
 *     struct vgk_memory memory;
 *     if (vgk_memory_read("ship.coe", NULL, &memory, &error)) {
 *         uint64_t first = vgk_words_get(&memory.words, 0);
 *         vgk_memory_free(&memory);
 *     }
 *
 * Words pass through unchanged. A format is known by its content, but raw bytes by ".bin". */
#ifndef VGAKIT_MEMORY_FILE_H
#define VGAKIT_MEMORY_FILE_H

#include <stdio.h>
#include <vgakit/layout.h>

VGK_BEGIN_DECLS

#define VGK_MEMORY_FILE_MAX_BYTES ((size_t)256 << 20)

enum vgk_memory_format {
    VGK_MEMORY_MEM, /* for $readmemh */
    VGK_MEMORY_COE,
    VGK_MEMORY_MIF,
    VGK_MEMORY_INTEL_HEX, /* addressed by word */
    VGK_MEMORY_MI,
    VGK_MEMORY_RAW,
    VGK_MEMORY_MEM_BINARY, /* for $readmemb */
};

struct vgk_memory {
    struct vgk_words words;
    struct vgk_layout layout; /* what the opening comment says, in formats that have one */
    /* The reader sets these. */
    enum vgk_memory_format format;
    size_t holes;    /* words that the file does not give, which are 0 */
    size_t unknowns; /* words with x or z digits, which count as 0 */
};

/* What the caller knows of a file, with 0 for the rest. Bare words of only 0 and 1 are refused
 * unless one of these tells hex from binary. */
struct vgk_memory_desc {
    int radix; /* 2 or 16, for a file that does not name its own */
    int width; /* else the file's own, else likely_width, else that of the longest word's digits */
    int likely_width; /* such as the bits of a color format */
};

/* Reads a file, or standard input for "-". The desc may be NULL. On failure nothing is left to
 * free, and the message has the line and the cause. */
VGK_API bool vgk_memory_read(const char *path, const struct vgk_memory_desc *desc,
                             struct vgk_memory *memory, struct vgk_error *error);

/* The same, for a file's bytes. */
VGK_API bool vgk_memory_parse(const char *path, const void *data, size_t size,
                              const struct vgk_memory_desc *desc, struct vgk_memory *memory,
                              struct vgk_error *error);

/* Fails only where the format cannot hold the words. Write errors stay in the stream. */
VGK_API bool vgk_memory_write(FILE *file, const struct vgk_memory *memory,
                              enum vgk_memory_format format, struct vgk_error *error);

/* Also takes a zeroed memory. */
VGK_API void vgk_memory_free(struct vgk_memory *memory);

VGK_END_DECLS

#endif
