#include "rom/listing.h"
#include "rom/bytes.h"
#include "rom/digits.h"

enum { PLAIN_BYTES = 8, SHORT_BYTES = 16, PIECE_BYTES = 128, ADDRESS_DIGITS = 8, TABLE_BITS = 12 };

/* Text goes out in chunks, and into a chunk in runs of entries. A run may pass its size by one
 * word, and by the pieces around that word. */
enum {
    CHUNK_BYTES = 65536,
    RUN_BYTES = 16384,
    SPARE_BYTES = VGK_WORDS_MAX_WIDTH + 8 * PIECE_BYTES
};

/* Text that is copied in one move of a fixed size. What lies past its end gets overwritten. */
struct piece {
    char text[PIECE_BYTES];
    size_t size;
};

/* An address as text, without its last digit, so that it changes only once in a while. */
struct counter {
    struct piece head; /* the lead and those digits */
    size_t lead_size;
    unsigned last_digit, radix;
};

/* What stays the same for a whole listing. */
struct style {
    struct vgk_words words;
    bool binary, addressed;
    struct piece middle;
    /* Without addresses, these hold the next entry's lead too. */
    struct piece entry_ending, line_ending, block_ending;
    size_t table_digits; /* 0 where there is no table */
    char table[1 << TABLE_BITS][SHORT_BYTES];
};

static struct piece make_piece(const char *first, const char *second) {
    struct piece piece = {};
    piece.size = (size_t)snprintf(piece.text, sizeof piece.text, "%s%s", first ? first : "",
                                  second ? second : "");
    return piece;
}

static inline char *put_piece(char *at, const struct piece *piece) {
    if (piece->size <= SHORT_BYTES)
        memcpy(at, piece->text, SHORT_BYTES);
    else
        memcpy(at, piece->text, sizeof piece->text);
    return at + piece->size;
}

static void carry(struct counter *counter) {
    char *first = counter->head.text + counter->lead_size;
    char *at = counter->head.text + counter->head.size, highest = counter->radix == 16 ? 'f' : '9';
    counter->last_digit = 0;
    while (at > first && at[-1] == highest)
        *--at = '0';
    if (at > first) {
        at[-1] = (char)(at[-1] == '9' ? 'a' : at[-1] + 1);
        return;
    }
    counter->head.text[counter->head.size++] = '0';
    *first = '1';
}

static inline char *put_address(char *at, struct counter *counter) {
    at = put_piece(at, &counter->head);
    *at++ = "0123456789abcdef"[counter->last_digit];
    if (++counter->last_digit == counter->radix)
        carry(counter);
    return at;
}

static inline char *put_word(char *at, const uint8_t *word, int width, bool binary) {
    int digits = binary ? width : (width + 3) / 4;
    int group = (digits - 1) / 8, count = digits - 8 * group;
    for (; group >= 0; group--, count = 8)
        at = binary ? vgk_put_binary(at, word[group], count)
                    : vgk_put_hex(at, (uint32_t)vgk_load_64(word + 4 * group), count);
    return at;
}

/* In a deep memory of narrow words, each value's digits are worked out once. */
static void fill_table(struct style *style) {
    int width = style->words.width;
    style->table_digits = 0;
    if (width > TABLE_BITS || style->words.depth >> width < 2)
        return;
    for (uint32_t value = 0; value >> width == 0; value++) {
        uint8_t word[sizeof(uint64_t)] = {};
        vgk_store_32(word, value);
        char *text = style->table[value];
        style->table_digits = (size_t)(put_word(text, word, width, style->binary) - text);
    }
}

static struct piece make_ending(const struct vgk_listing *listing, const char *separator) {
    return make_piece(make_piece(listing->trail, separator).text,
                      listing->middle ? nullptr : listing->lead);
}

static void make_style(struct style *style, const struct vgk_listing *listing) {
    style->words = *listing->words;
    style->binary = listing->binary;
    style->addressed = listing->middle != nullptr;
    style->middle = make_piece(listing->middle, nullptr);
    style->entry_ending = make_ending(listing, listing->entry_break);
    style->line_ending = make_ending(listing, listing->line_break);
    style->block_ending = make_ending(listing, listing->block_break);
    fill_table(style);
}

/* Bare hex words of up to 32 bits with a short ending leave nothing to choose for each word.
 * Not inlined, so that its loop keeps its constants in registers. */
[[gnu::noinline]] static char *put_plain_run(char *at, struct vgk_words words,
                                             const struct piece *ending, size_t first, size_t end) {
    char text[PLAIN_BYTES];
    memcpy(text, ending->text, sizeof text);
    size_t stride = vgk_words_stride(&words), ending_size = ending->size;
    for (const uint8_t *word = vgk_words_at(&words, first); first < end; first++, word += stride) {
        at = vgk_put_hex(at, (uint32_t)vgk_load_64(word), (words.width + 3) / 4);
        memcpy(at, text, sizeof text);
        at += ending_size;
    }
    return at - ending_size;
}

/* One or more entries of one line, up to the end of the last one's word. */
static char *put_run(char *restrict at, const struct style *style, struct counter *restrict counter,
                     size_t first, size_t end) {
    const struct vgk_words words = style->words;
    if (!style->table_digits && !style->addressed && !style->binary && words.width <= 32 &&
        style->entry_ending.size <= PLAIN_BYTES)
        return put_plain_run(at, words, &style->entry_ending, first, end);
    size_t stride = vgk_words_stride(&words);
    for (const uint8_t *word = vgk_words_at(&words, first); first < end; first++, word += stride) {
        if (style->addressed)
            at = put_piece(put_address(at, counter), &style->middle);
        if (style->table_digits) {
            memcpy(at, style->table[vgk_load_field(word, 0, words.width)], SHORT_BYTES);
            at += style->table_digits;
        } else {
            at = put_word(at, word, words.width, style->binary);
        }
        at = put_piece(at, &style->entry_ending);
    }
    return at - style->entry_ending.size;
}

static void write_entries(FILE *file, const struct vgk_listing *listing, const struct style *style,
                          struct counter *counter) {
    size_t depth = style->words.depth;
    size_t entry_bytes = counter->lead_size + ADDRESS_DIGITS + style->middle.size +
                         (size_t)style->words.width + style->entry_ending.size;
    size_t run = 1 + RUN_BYTES / entry_bytes;
    size_t line_end = listing->per_line ? listing->per_line : depth, block_end = listing->per_block;
    char chunk[CHUNK_BYTES + RUN_BYTES + SPARE_BYTES];
    char *at = style->addressed ? chunk : put_piece(chunk, &counter->head);
    for (size_t first = 0, end;; first = end) {
        end = first + run < line_end ? first + run : line_end;
        at = put_run(at, style, counter, first, end < depth ? end : depth);
        if (end >= depth)
            break;
        at = put_piece(at, end != line_end    ? &style->entry_ending
                           : end == block_end ? &style->block_ending
                                              : &style->line_ending);
        block_end += end == block_end ? listing->per_block : 0;
        line_end += end == line_end ? listing->per_line : 0;
        if (at - chunk >= CHUNK_BYTES) {
            fwrite(chunk, 1, (size_t)(at - chunk), file);
            at = chunk;
        }
    }
    fwrite(chunk, 1, (size_t)(at - chunk), file);
}

void vgk_listing_write(FILE *file, const void *data) {
    const struct vgk_listing *listing = data;
    struct style style;
    make_style(&style, listing);
    struct piece lead = make_piece(listing->lead, nullptr);
    struct counter counter = {lead, lead.size, 0, listing->hex_addresses ? 16 : 10};
    write_entries(file, listing, &style, &counter);
    fputs(make_piece(listing->last_trail ? listing->last_trail : listing->trail, nullptr).text,
          file);
}
