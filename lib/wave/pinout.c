#include "wave/readings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool choose_by_name(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                           struct vgk_pinout *pinout, struct vgk_error *error) {
    struct vgk_readings readings;
    vgk_readings_list(clues, wishes, &readings);
    if (!readings.count)
        return vgk_fail_no_sync(clues, wishes, error);
    const struct vgk_reading *best = &readings.at[0], *next = &readings.at[1];
    if (readings.count > 1 && next->score == best->score) {
        if (!((best->anchor.traits | next->anchor.traits) & VGK_TRAIT_SPARE))
            return vgk_fail_two_displays(clues->signals, &best->pinout, &next->pinout, error);
        best = best->anchor.traits & VGK_TRAIT_SPARE ? next : best;
    }
    *pinout = best->pinout;
    if (best->proof == VGK_PROOF_SHARED_EDGE && vgk_pinout_has_color(pinout))
        vgk_pinout_drop_enable(pinout);
    return true;
}

bool vgk_pinout_choose(const struct vgk_signal *signals, size_t count,
                       const struct vgk_pin_names *request, struct vgk_pinout *pinout,
                       struct vgk_error *error) {
    struct vgk_signal_list list = {signals, count};
    struct vgk_wishes wishes;
    if (!vgk_request_resolve(list, request, &wishes, error))
        return false;
    struct vgk_clues *clues = vgk_clues_gather(list, error);
    if (!clues)
        return false;
    clues->has_counters = false; /* these are ports, whatever they are called */
    bool chosen = choose_by_name(clues, &wishes, pinout, error);
    free(clues);
    return chosen;
}

void vgk_pinout_describe(const struct vgk_pinout *pinout, struct vgk_pins_info *info) {
    info->enable = pinout->enable;
    for (int i = 0; i < 3; i++)
        info->color_bits[i] = (uint8_t)pinout->parts[VGK_PART_RED + i].count;
}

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
    *tap = (struct vgk_tap){0};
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

/* Writes the bits from the first that run down one signal, and returns how many they are. */
static int write_run(FILE *text, const struct vgk_signal *signal, const struct vgk_bit *bits,
                     int count) {
    int run = 1;
    while (run < count && bits[run].signal == bits->signal &&
           bits[run].position == bits->position - run)
        run++;
    long long step = signal->ascending ? -1 : 1, left = signal->right_index + step * bits->position;
    fputs(signal->name, text);
    if (run < signal->width && run == 1)
        fprintf(text, "[%lld]", left);
    else if (run < signal->width)
        fprintf(text, "[%lld:%lld]", left, left - step * (run - 1));
    return run;
}

/* The length of "red" where the part is all of "red[3]" to "red[0]", or else 0. */
static int split_vector_length(const struct vgk_part_bits *part, struct vgk_signal_list signals) {
    const char *name = signals.at[part->bits[0].signal].name, *bracket = strrchr(name, '[');
    if (!bracket || part->count < 2)
        return 0;
    size_t length = (size_t)(bracket - name);
    int members = 0;
    for (size_t i = 0; i < signals.count; i++)
        members += strncmp(signals.at[i].name, name, length + 1) == 0;
    for (int i = 0; i < part->count; i++) {
        const struct vgk_signal *signal = &signals.at[part->bits[i].signal];
        if (signal->width != 1 || strncmp(signal->name, name, length + 1) != 0 ||
            strtol(signal->name + length + 1, NULL, 10) != part->count - 1 - i)
            return 0;
    }
    return members == part->count ? (int)length : 0;
}

static void write_part(FILE *text, const struct vgk_part_bits *part,
                       struct vgk_signal_list signals) {
    int length = part->count ? split_vector_length(part, signals) : 0;
    if (length)
        fprintf(text, "%.*s", length, signals.at[part->bits[0].signal].name);
    for (int i = 0; !length && i < part->count;) {
        if (i)
            fputc(',', text);
        i += write_run(text, &signals.at[part->bits[i].signal], part->bits + i, part->count - i);
    }
    fputc('\0', text);
}

struct vgk_pin_names *vgk_pinout_names(const struct vgk_pinout *pinout,
                                       const struct vgk_signal *signals, size_t count,
                                       struct vgk_error *error) {
    char *block = NULL;
    size_t size;
    FILE *text = open_memstream(&block, &size);
    if (text) {
        fwrite(&(struct vgk_pin_names){0}, sizeof(struct vgk_pin_names), 1, text);
        for (int part = 0; part < VGK_PART_COUNT; part++)
            write_part(text, &pinout->parts[part], (struct vgk_signal_list){signals, count});
    }
    bool failed = !text || ferror(text);
    if ((text && fclose(text) != 0) || failed || !block) {
        free(block);
        vgk_fail_memory(error);
        return NULL;
    }
    struct vgk_pin_names *names = (void *)block;
    const char **fields[VGK_PART_COUNT] = {
        &names->hsync, &names->vsync,
        &names->red,   &names->green,
        &names->blue,  pinout->enable == VGK_ENABLE_DAC ? &names->blank : &names->de};
    const char *at = block + sizeof *names;
    for (int part = 0; part < VGK_PART_COUNT; part++, at += strlen(at) + 1)
        *fields[part] = *at ? at : NULL;
    return names;
}
