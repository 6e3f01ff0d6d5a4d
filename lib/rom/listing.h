/* Writes every word of a memory as text, far quicker than printf would. */
#ifndef VGAKIT_ROM_LISTING_H
#define VGAKIT_ROM_LISTING_H

#include <stdio.h>
#include <vgakit/words.h>

/* An entry is: lead, the address, middle, the word, trail. Any text may be nullptr, and has at most
 * 63 bytes. Without a middle there is no address. */
struct vgk_listing {
    const struct vgk_words *words;
    const char *lead, *middle, *trail;
    const char *last_trail; /* in place of the last word's trail */
    bool binary;
    bool hex_addresses;
    /* Entries run on in lines, and lines in blocks, with this text between them. The counts are
     * of words. */
    size_t per_line, per_block;
    const char *entry_break, *line_break, *block_break;
};

/* The most entries, as a power of two up to 16, that fit in a line. At least 1. */
static inline size_t vgk_listing_per_line(int entry_columns, int line_columns) {
    int count = 16;
    while (count > 1 && count * entry_columns > line_columns)
        count /= 2;
    return (size_t)count;
}

/* Takes a struct vgk_listing, and so suits a template's field. */
void vgk_listing_write(FILE *file, const void *data);

#endif
