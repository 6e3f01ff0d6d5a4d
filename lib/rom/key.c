#include "rom/key.h"
#include <stdlib.h>

constexpr uint32_t MAGENTA = 0xFFFF00FFu;

static bool is_used(const uint32_t *words, size_t count, uint32_t word) {
    unsigned found = 0;
    for (size_t i = 0; i < count; i++)
        found |= words[i] == word;
    return found;
}

/* Changes the key's low bits until it is free. */
static bool find_free(const uint32_t *words, size_t count, const struct vgk_color_format *format,
                      uint32_t *key, struct vgk_error *error) {
    uint32_t total = 1u << format->bits, change = 0;
    uint8_t *used = calloc(total / 8 + 1, 1);
    if (!used)
        return vgk_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        if (words[i] != VGK_CLEAR_WORD)
            used[words[i] / 8] |= (uint8_t)(1u << words[i] % 8);
    while (change < total && used[(*key ^ change) / 8] >> (*key ^ change) % 8 & 1)
        change++;
    free(used);
    *key ^= change;
    if (change < total)
        return true;
    vgk_fail(error, "opaque pixels use every color of %s, so none is left for the transparent ones",
             format->name);
    return vgk_hint(error, "give --background COLOR, or a --color with more bits or with alpha");
}

bool vgk_key_apply(uint32_t *words, size_t count, vgk_argb wanted, bool truncate,
                   struct vgk_layout *layout, struct vgk_error *error) {
    uint32_t key = vgk_color_encode(&layout->color, wanted ? wanted : MAGENTA, truncate);
    bool used = is_used(words, count, key);
    if (used && wanted) {
        vgk_fail(error, "the key color %06x is %0*x in %s, and so are opaque pixels",
                 (unsigned)(wanted & ~VGK_OPAQUE), (layout->color.bits + 3) / 4, (unsigned)key,
                 layout->color.name);
        return vgk_hint(error, "give another --key, or leave it out to get a color that is free");
    }
    if (used && !find_free(words, count, &layout->color, &key, error))
        return false;
    for (size_t i = 0; i < count; i++)
        words[i] = words[i] == VGK_CLEAR_WORD ? key : words[i];
    layout->has_key = true;
    layout->key = key;
    return true;
}
