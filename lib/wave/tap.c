/* How the values of a pinout's signals make the pin word. */
#include <vgakit/pinout.h>

/* The bits of the pin word that a part's bit drives. A color's bits repeat to fill its byte. */
static uint32_t driven_by(enum vgk_part part, int bit, int count) {
    static const int shifts[VGK_PART_COUNT] = {24, 25, 16, 8, 0, 26};
    if (part < VGK_PART_RED || part > VGK_PART_BLUE)
        return 1u << shifts[part];
    uint32_t level = 0;
    for (int place = bit; place < 8; place += count)
        level |= 0x80u >> place;
    return level << shifts[part];
}

void vgk_pinout_tap(const struct vgk_pinout *pinout, size_t signal, struct vgk_tap *tap) {
    *tap = (struct vgk_tap){};
    for (int part = 0; part < VGK_PART_COUNT; part++) {
        const struct vgk_part_bits *bits = &pinout->parts[part];
        for (int i = 0; i < bits->count; i++) {
            uint32_t driven = bits->bits[i].signal == signal ? driven_by(part, i, bits->count) : 0;
            tap->by_position[bits->bits[i].position] |= driven;
            tap->all |= driven;
        }
    }
}

uint32_t vgk_pinout_driven(const struct vgk_pinout *pinout) {
    uint32_t driven = 0;
    for (int part = 0; part < VGK_PART_COUNT; part++)
        driven |= pinout->parts[part].count ? driven_by(part, 0, 1) : 0;
    return driven;
}

static uint32_t spread(const struct vgk_tap *tap, uint64_t bits) {
    uint32_t word = 0;
    for (const uint32_t *driven = tap->by_position; bits; bits >>= 1, driven++)
        word |= *driven & (0u - (uint32_t)(bits & 1));
    return word;
}

void vgk_tap_apply(const struct vgk_tap *tap, uint64_t value, uint64_t unknown,
                   struct vgk_pin_word *word) {
    word->ones = (word->ones & ~tap->all) | spread(tap, value);
    word->unknown = (word->unknown & ~tap->all) | spread(tap, unknown);
}
