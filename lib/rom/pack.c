#include "rom/pack.h"
#include "rom/bytes.h"

/* Where a word's pixels are: the first one's low bit, and how far the next one is. */
struct slots {
    int count, bits, first, step;
};

static struct slots find_slots(const struct vgk_layout *layout, int width) {
    int count = vgk_layout_pixels_per_word(layout, width), bits = vgk_layout_pixel_bits(layout);
    if (layout->color.kind == VGK_COLOR_MASK)
        return (struct slots){count, 1, count - 1, -1};
    return (struct slots){count, count > 1 ? bits : width < 32 ? width : 32, 0, bits};
}

bool vgk_pack(const uint32_t *values, int pack_bits, struct vgk_memory *memory,
              struct vgk_error *error) {
    const struct vgk_layout *layout = &memory->layout;
    int width = layout->color.kind == VGK_COLOR_MASK ? vgk_layout_frame(layout).width
                : pack_bits                          ? pack_bits
                                                     : vgk_layout_pixel_bits(layout);
    if (!vgk_words_init(&memory->words, vgk_layout_depth(layout, width), width, error))
        return false;
    struct slots slots = find_slots(layout, width);
    size_t stride = vgk_words_stride(&memory->words);
    const uint32_t *end = values + (size_t)layout->size.width * (size_t)layout->size.height;
    uint8_t *word = memory->words.bytes;
    for (; slots.count == 1 && values < end; word += stride)
        vgk_store_32(word, *values++);
    for (; values < end; word += stride) {
        for (int i = 0, bit = slots.first; i < slots.count && values < end;
             i++, bit += slots.step) {
            uint8_t *at = word + bit / 8;
            for (uint64_t rest = (uint64_t)*values++ << bit % 8; rest; rest >>= 8)
                *at++ |= (uint8_t)rest;
        }
    }
    return true;
}

void vgk_unpack(const struct vgk_memory *memory, uint32_t *values, size_t count) {
    struct slots slots = find_slots(&memory->layout, memory->words.width);
    size_t stride = vgk_words_stride(&memory->words);
    const uint32_t *end = values + count;
    for (const uint8_t *word = memory->words.bytes; values < end; word += stride)
        for (int i = 0, bit = slots.first; i < slots.count && values < end; i++, bit += slots.step)
            *values++ = vgk_load_field(word, bit, slots.bits);
}
