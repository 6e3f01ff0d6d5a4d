#include "os/large.h"
#include "rom/bytes.h"
#include <stdlib.h>
#include <string.h>

static bool check_size(uint64_t depth, int64_t width, struct vgk_error *error) {
    if (depth >= 1 && depth <= VGK_WORDS_MAX_DEPTH && width >= 1 && width <= VGK_WORDS_MAX_WIDTH &&
        depth * (uint64_t)((width + 7) / 8) <= VGK_WORDS_MAX_BYTES)
        return true;
    vgk_fail(error, "a memory of %llu words of %lld bits is past the size limit",
             (unsigned long long)depth, (long long)width);
    return vgk_hint(error, "a memory may have 1 to %zu words of 1 to %d bits, and %zu MiB in all",
                    VGK_WORDS_MAX_DEPTH, VGK_WORDS_MAX_WIDTH, VGK_WORDS_MAX_BYTES >> 20);
}

bool vgk_words_init(struct vgk_words *words, uint64_t depth, int64_t width,
                    struct vgk_error *error) {
    *words = (struct vgk_words){};
    if (!check_size(depth, width, error))
        return false;
    size_t size = (size_t)depth * (size_t)((width + 7) / 8) + VGK_WORDS_SLACK_BYTES;
    words->bytes = vgk_os_allocate_large(size);
    if (!words->bytes)
        return vgk_fail_memory(error);
    memset(words->bytes, 0, size);
    words->depth = (size_t)depth;
    words->width = (int)width;
    return true;
}

void vgk_words_free(struct vgk_words *words) {
    free(words->bytes);
    *words = (struct vgk_words){};
}

uint64_t vgk_words_get(const struct vgk_words *words, size_t address) {
    return vgk_load_64(vgk_words_at(words, address)) & vgk_low_bits(words->width);
}

void vgk_words_set(struct vgk_words *words, size_t address, uint64_t value) {
    vgk_store_word(vgk_words_at(words, address), vgk_words_stride(words),
                   value & vgk_low_bits(words->width));
}

int vgk_address_bits(uint64_t count) {
    return count > 2 ? vgk_bit_length(count - 1) : 1;
}
