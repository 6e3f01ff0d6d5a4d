#include "rom/comment.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/image.h>

#define MARK "vgakit:"

void vgk_comment_write(char text[VGK_COMMENT_BYTES], const struct vgk_memory *memory) {
    char layout[VGK_LAYOUT_TEXT_BYTES];
    vgk_layout_describe(&memory->layout, layout);
    snprintf(text, VGK_COMMENT_BYTES, MARK " %s, width %d", layout, memory->words.width);
}

static int number_up_to(const char *text, long max) {
    long value = strtol(text, nullptr, 10);
    return value >= 1 && value <= max ? (int)value : 0;
}

/* A word that means nothing here is passed over, so that later versions can add some. */
static void read_word(const char *before, const char *word, struct vgk_layout *layout, int *width) {
    struct vgk_error ignored;
    if (strcmp(before, "tile") == 0) {
        vgk_size_parse(word, &layout->tile, &ignored);
    } else if (strcmp(before, "colors") == 0) {
        layout->colors = number_up_to(word, VGK_PALETTE_MAX_COLORS);
    } else if (strcmp(before, "width") == 0) {
        *width = number_up_to(word, VGK_WORDS_MAX_WIDTH);
    } else if (strcmp(before, "key") == 0) {
        layout->has_key = true;
        layout->key = (uint32_t)strtoul(word, nullptr, 16);
    } else if (!vgk_size_parse(word, &layout->size, &ignored)) {
        layout->packed |= strcmp(word, "packed") == 0;
        layout->is_map |= strcmp(word, "map") == 0;
        layout->flips |= strcmp(word, "flips") == 0;
        vgk_color_format_parse(word, &layout->color, &ignored);
    }
}

void vgk_comment_read(struct vgk_span text, struct vgk_layout *layout, int *width) {
    struct vgk_span line, word;
    text = vgk_span_trim(text);
    if (!vgk_text_next_line(&text, &line) || vgk_span_size(line) > 2 * (size_t)VGK_COMMENT_BYTES ||
        !vgk_text_next_word(&line, ";- \t", &word) || !vgk_span_is(word, MARK))
        return;
    char before[24] = "", current[24];
    while (vgk_text_next_word(&line, ", \t", &word)) {
        size_t size = 0;
        for (; size < vgk_span_size(word) && size + 1 < sizeof current; size++)
            current[size] = (char)(word.start[size] | 0x20);
        current[size] = '\0';
        read_word(before, current, layout, width);
        memcpy(before, current, size + 1);
    }
}
