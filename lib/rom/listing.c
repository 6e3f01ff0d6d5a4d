#include "rom/listing.h"
#include "rom/bytes.h"
#include "rom/digits.h"

enum { CHUNK_BYTES = 65536, PIECE_BYTES = 64, COUNTER_DIGITS = 16, PLAIN_RUN = 256 };

/* Text that is copied in one move of a fixed size. What lies past its end gets overwritten. */
struct piece {
    char text[2 * PIECE_BYTES];
    size_t size;
};

/* An address as text, without its last digit, so that it changes only once in a while. */
struct counter {
    struct piece head; /* the lead and those digits */
    unsigned last_digit, radix;
    size_t upper;
};

static struct piece make_piece(const char *first, const char *second) {
    struct piece piece = {0};
    piece.size = (size_t)snprintf(piece.text, sizeof piece.text, "%s%s", first ? first : "",
                                  second ? second : "");
    return piece;
}

static inline char *put_piece(char *at, const struct piece *piece) {
    if (piece->size <= 16)
        memcpy(at, piece->text, 16);
    else
        memcpy(at, piece->text, sizeof piece->text);
    return at + piece->size;
}

static void count_upper(struct counter *counter, size_t lead_size) {
    char digits[COUNTER_DIGITS];
    size_t count = 0;
    for (size_t rest = ++counter->upper; rest; rest = counter->radix == 16 ? rest / 16 : rest / 10)
        digits[count++] = "0123456789abcdef"[counter->radix == 16 ? rest % 16 : rest % 10];
    for (counter->head.size = lead_size; count > 0;)
        counter->head.text[counter->head.size++] = digits[--count];
    counter->last_digit = 0;
}

static inline char *put_word(char *at, const uint8_t *word, int width, bool binary) {
    int digits = binary ? width : (width + 3) / 4;
    int group = (digits - 1) / 8, count = digits - 8 * group;
    for (; group >= 0; group--, count = 8)
        at = binary ? vgk_put_binary(at, word[group], count)
                    : vgk_put_hex(at, (uint32_t)vgk_load_64(word + 4 * group), count, 'a');
    return at;
}

/* The pieces that end an entry. Without addresses they hold the next entry's lead too. */
struct endings {
    struct piece entry, line, block;
};

static struct endings make_endings(const struct vgk_listing *listing) {
    const char *lead = listing->middle ? NULL : listing->lead;
    return (struct endings){
        make_piece(make_piece(listing->trail, listing->entry_break).text, lead),
        make_piece(make_piece(listing->trail, listing->line_break).text, lead),
        make_piece(make_piece(listing->trail, listing->block_break).text, lead),
    };
}

/* Most listings are short hex words with one short ending, and leave nothing to choose a word. */
static bool is_plain(const struct vgk_listing *listing, const struct piece *ending) {
    return !listing->middle && !listing->binary && !listing->per_line &&
           listing->words->width <= 32 && ending->size <= 8;
}

static char *put_plain_run(char *at, struct vgk_words words, size_t first, size_t end,
                           struct piece ending) {
    size_t stride = vgk_words_stride(&words);
    for (const uint8_t *word = words.bytes + first * stride; first < end; first++, word += stride) {
        at = vgk_put_hex(at, (uint32_t)vgk_load_64(word), (words.width + 3) / 4, 'a');
        memcpy(at, ending.text, 8);
        at += ending.size;
    }
    return at;
}

void vgk_listing_write(FILE *file, const void *data) {
    const struct vgk_listing listing = *(const struct vgk_listing *)data;
    const struct vgk_words words = *listing.words;
    const struct endings endings = make_endings(&listing);
    const struct piece middle = make_piece(listing.middle, NULL);
    struct counter counter = {make_piece(listing.lead, NULL), 0, listing.hex_addresses ? 16 : 10,
                              0};
    size_t lead_size = counter.head.size, stride = vgk_words_stride(&words);
    size_t line_end = listing.per_line, block_end = listing.per_block;
    char chunk[CHUNK_BYTES + VGK_WORDS_MAX_WIDTH + 8 * PIECE_BYTES];
    char *at = listing.middle ? chunk : put_piece(chunk, &counter.head);
    for (size_t done = 0, run = is_plain(&listing, &endings.entry) ? PLAIN_RUN : 0;;) {
        if (run && words.depth - done > run) {
            at = put_plain_run(at, words, done, done + run, endings.entry);
            done += run;
        }
        if (listing.middle) {
            at = put_piece(at, &counter.head);
            *at++ = "0123456789abcdef"[counter.last_digit];
            at = put_piece(at, &middle);
            if (++counter.last_digit == counter.radix)
                count_upper(&counter, lead_size);
        }
        at = put_word(at, words.bytes + done * stride, words.width, listing.binary);
        if (++done == words.depth)
            break;
        if (done != line_end) {
            at = put_piece(at, &endings.entry);
        } else {
            at = put_piece(at, done == block_end ? &endings.block : &endings.line);
            line_end += listing.per_line;
            block_end += done == block_end ? listing.per_block : 0;
        }
        if (at - chunk >= CHUNK_BYTES) {
            fwrite(chunk, 1, (size_t)(at - chunk), file);
            at = chunk;
        }
    }
    fwrite(chunk, 1, (size_t)(at - chunk), file);
    fputs(make_piece(listing.last_trail ? listing.last_trail : listing.trail, NULL).text, file);
}
