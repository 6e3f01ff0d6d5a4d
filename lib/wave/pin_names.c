/* The names that would request a pinout. */
#include "wave/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
            strtol(signal->name + length + 1, nullptr, 10) != part->count - 1 - i)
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
    char *block = nullptr;
    size_t size;
    FILE *text = open_memstream(&block, &size);
    if (text) {
        fwrite(&(struct vgk_pin_names){}, sizeof(struct vgk_pin_names), 1, text);
        for (int part = 0; part < VGK_PART_COUNT; part++)
            write_part(text, &pinout->parts[part], (struct vgk_signal_list){signals, count});
    }
    bool failed = !text || ferror(text);
    if ((text && fclose(text) != 0) || failed || !block) {
        free(block);
        vgk_fail_memory(error);
        return nullptr;
    }
    struct vgk_pin_names *names = (void *)block;
    const char **fields[VGK_PART_COUNT] = {
        &names->hsync, &names->vsync,
        &names->red,   &names->green,
        &names->blue,  pinout->enable == VGK_ENABLE_DAC ? &names->blank : &names->de};
    const char *at = block + sizeof *names;
    for (int part = 0; part < VGK_PART_COUNT; part++, at += strlen(at) + 1)
        *fields[part] = *at ? at : nullptr;
    return names;
}
