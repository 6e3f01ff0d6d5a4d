/* The contents of a memory: `depth` words of `width` bits each. */
#ifndef VGAKIT_WORDS_H
#define VGAKIT_WORDS_H

#include <stdint.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

#define VGK_WORDS_MAX_DEPTH ((size_t)64 << 20)
#define VGK_WORDS_MAX_WIDTH 65536
#define VGK_WORDS_MAX_BYTES ((size_t)256 << 20)

/* Make one with vgk_words_init. A word is padded with zeros to whole bytes, low byte first. */
struct vgk_words {
    size_t depth;
    int width;
    uint8_t *bytes;
};

/* All words start as 0. A size past the limits is refused before anything is allocated. */
VGK_API bool vgk_words_init(struct vgk_words *words, uint64_t depth, int64_t width,
                            struct vgk_error *error);
VGK_API void vgk_words_free(struct vgk_words *words);

/* A word, or the low 64 bits of a wider one. */
VGK_API uint64_t vgk_words_get(const struct vgk_words *words, size_t address);

/* Sets a word to as many of the value's low bits as it holds. */
VGK_API void vgk_words_set(struct vgk_words *words, size_t address, uint64_t value);

static inline size_t vgk_words_stride(const struct vgk_words *words) {
    return ((size_t)words->width + 7) / 8;
}

static inline uint8_t *vgk_words_at(const struct vgk_words *words, size_t address) {
    return words->bytes + address * vgk_words_stride(words);
}

/* The bits that it takes to number `count` things, and at least 1. */
VGK_API int vgk_address_bits(uint64_t count);

VGK_END_DECLS

#endif
