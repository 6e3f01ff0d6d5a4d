/* Intel (Altera) memory initialization files. */
#include "rom/reader.h"
#include <string.h>

#define HEADER_HINT "a .mif file opens with DEPTH = N; WIDTH = N; the radixes and CONTENT BEGIN"
#define ENTRY_HINT "an entry is ADDRESS : WORD; or [FIRST..LAST] : WORD; and END; follows the last"

/* Ranges may overwrite each other, but not so often that a small file takes long to read. */
constexpr int MAX_COVERINGS = 4;
constexpr uint64_t FREE_COVERED_BYTES = (uint64_t)64 << 20;

struct mif {
    struct vgk_reader *reader;
    uint64_t depth, width;
    unsigned address_radix, data_radix;
    uint64_t covered; /* words, by all ranges */
};

/* An unclosed % is left for the caller to stumble on. */
static inline void skip_comments(struct vgk_reader *reader) {
    for (;;) {
        vgk_reader_skip_space(reader);
        const char *close = nullptr;
        if (vgk_reader_peek(reader) == '%')
            close = memchr(reader->at + 1, '%', (size_t)(reader->text.end - reader->at - 1));
        if (close)
            reader->at = close + 1;
        else if (vgk_reader_sees(reader, '-', '-'))
            vgk_reader_skip_line(reader);
        else
            return;
    }
}

static inline bool expect(struct vgk_reader *reader, char mark, const char *hint) {
    skip_comments(reader);
    if (!vgk_reader_take(reader, mark))
        return vgk_reader_expected(reader, (char[]){'\'', mark, '\'', '\0'}, hint);
    skip_comments(reader);
    return true;
}

static bool read_radix(struct vgk_reader *reader, unsigned *radix) {
    static const struct {
        const char *name;
        unsigned radix;
    } radixes[] = {{"bin", 2}, {"oct", 8}, {"uns", 10}, {"dec", 10}, {"hex", 16}};
    struct vgk_span name = vgk_reader_name(reader);
    for (size_t i = 0; i < VGK_COUNT(radixes); i++) {
        *radix = radixes[i].radix;
        if (vgk_span_is(name, radixes[i].name))
            return true;
    }
    reader->at = name.start;
    return vgk_reader_expected(reader, "a radix", "the radixes are BIN, OCT, UNS, DEC and HEX");
}

static bool read_setting(struct mif *mif, struct vgk_span name) {
    struct vgk_reader *reader = mif->reader;
    bool is_depth = vgk_span_is(name, "depth"), is_width = vgk_span_is(name, "width");
    bool is_data_radix = vgk_span_is(name, "data_radix");
    if (!is_depth && !is_width && !is_data_radix && !vgk_span_is(name, "address_radix")) {
        reader->at = name.start;
        return vgk_reader_expected(reader, "a setting or CONTENT BEGIN", HEADER_HINT);
    }
    if (!expect(reader, '=', HEADER_HINT))
        return false;
    if (is_depth)
        return vgk_reader_count(reader, 10, "depth", VGK_WORDS_MAX_DEPTH, &mif->depth);
    if (is_width)
        return vgk_reader_count(reader, 10, "width", VGK_WORDS_MAX_WIDTH, &mif->width);
    return read_radix(reader, is_data_radix ? &mif->data_radix : &mif->address_radix);
}

static bool read_header(struct mif *mif) {
    struct vgk_reader *reader = mif->reader;
    struct vgk_span name;
    skip_comments(reader);
    while (name = vgk_reader_name(reader), !vgk_span_is(name, "content"))
        if (!read_setting(mif, name) || !expect(reader, ';', HEADER_HINT))
            return false;
    if (!mif->depth || !mif->width)
        return vgk_reader_fail(reader, name.start, HEADER_HINT, "no %s above 0 comes before this",
                               mif->depth ? "WIDTH" : "DEPTH");
    reader->depth = mif->depth;
    reader->own_width = (int64_t)mif->width;
    skip_comments(reader);
    name = vgk_reader_name(reader);
    reader->at = vgk_span_is(name, "begin") ? name.end : name.start;
    skip_comments(reader);
    return vgk_span_is(name, "begin") || vgk_reader_expected(reader, "BEGIN", HEADER_HINT);
}

static bool refuse_address(const struct mif *mif, const char *place, uint64_t address) {
    return vgk_reader_fail(mif->reader, place, "raise DEPTH, or check ADDRESS_RADIX",
                           "address %llu is past the depth of %llu", (unsigned long long)address,
                           (unsigned long long)mif->depth);
}

static inline bool read_address(const struct mif *mif, uint64_t *address) {
    const char *start = mif->reader->at;
    if (!vgk_reader_count(mif->reader, mif->address_radix, "address", VGK_WORDS_MAX_DEPTH, address))
        return false;
    return *address < mif->depth || refuse_address(mif, start, *address);
}

static bool read_range(struct mif *mif, uint64_t *first, uint64_t *last) {
    struct vgk_reader *reader = mif->reader;
    const char *start = reader->at;
    if (!expect(reader, '[', ENTRY_HINT) || !read_address(mif, first) ||
        !expect(reader, '.', ENTRY_HINT) || !expect(reader, '.', ENTRY_HINT) ||
        !read_address(mif, last) || !expect(reader, ']', ENTRY_HINT))
        return false;
    if (*last < *first)
        return vgk_reader_fail(reader, start, "put the lower address first",
                               "the range runs backward");
    mif->covered += *last - *first + 1;
    uint64_t word_bytes =
        ((reader->desc.width ? (uint64_t)reader->desc.width : mif->width) + 7) / 8;
    return mif->covered * word_bytes <=
               MAX_COVERINGS * mif->depth * word_bytes + FREE_COVERED_BYTES ||
           vgk_reader_fail(reader, start, "remove the ranges that later ones overwrite",
                           "ranges overwrite the memory past the limit of %d times", MAX_COVERINGS);
}

/* Repeats the first `given` bytes until there are `size` of them. */
static void repeat(uint8_t *bytes, size_t given, size_t size) {
    for (; given < size; given *= 2)
        memcpy(bytes + given, bytes, size - given < given ? size - given : given);
}

static bool read_entry(struct mif *mif) {
    struct vgk_reader *reader = mif->reader;
    bool is_range = vgk_reader_peek(reader) == '[';
    uint64_t first = 0, last = mif->depth - 1;
    if (!(is_range ? read_range(mif, &first, &last) : read_address(mif, &first)) ||
        !expect(reader, ':', ENTRY_HINT))
        return false;
    uint64_t address = first;
    do {
        struct vgk_number word;
        if (!vgk_reader_number(reader, mif->data_radix, &word))
            return false;
        if (address > last)
            return is_range ? vgk_reader_fail(reader, word.start, ENTRY_HINT,
                                              "the range has more words than addresses")
                            : refuse_address(mif, word.start, address);
        if (!vgk_reader_put(reader, address++, &word))
            return false;
        skip_comments(reader);
        if (vgk_reader_peek(reader) == ':' || vgk_reader_peek(reader) < 0)
            return vgk_reader_expected(reader, "';'", ENTRY_HINT);
    } while (!vgk_reader_take(reader, ';'));
    if (is_range && reader->words) {
        size_t stride = vgk_words_stride(reader->words);
        size_t given = (size_t)(address - first), size = (size_t)(last - first + 1);
        repeat(vgk_words_at(reader->words, (size_t)first), given * stride, size * stride);
        repeat(reader->states + first, given, size);
    }
    return true;
}

/* Takes up to 15 digits, the spaces around them and the mark that follows. */
static inline bool take_digits(const char **next, const char *end, unsigned radix, char mark,
                               struct vgk_number *number) {
    const char *at = *next;
    uint64_t value = 0;
    while (at < end && *at == ' ')
        at++;
    const char *start = at;
    for (unsigned digit; at < end && (digit = vgk_byte_classes[(unsigned char)*at] -
                                              (unsigned)VGK_CLASS_DIGIT) < radix;
         at++)
        value = value * radix + digit;
    *number = (struct vgk_number){
        .start = start, .end = at, .digits = (size_t)(at - start), .value = value, .radix = radix};
    while (at < end && *at == ' ')
        at++;
    if (at == end || *at != mark || number->digits - 1 >= 15)
        return false;
    *next = at + 1;
    return true;
}

/* Nearly every line is "ADDRESS : WORD;" with nothing else in it. For any other this reads nothing,
 * and leaves the line and its faults to read_entry. */
static inline bool take_plain_entry(const struct mif *mif, uint64_t *address,
                                    struct vgk_number *word) {
    const char *at = mif->reader->at, *end = mif->reader->text.end;
    struct vgk_number place;
    if (!take_digits(&at, end, mif->address_radix, ':', &place) || place.value >= mif->depth ||
        !take_digits(&at, end, mif->data_radix, ';', word))
        return false;
    *address = place.value;
    mif->reader->at = at;
    return true;
}

static bool take_end(struct vgk_reader *reader) {
    const char *start = reader->at;
    if ((vgk_reader_peek(reader) | 0x20) == 'e' && vgk_span_is(vgk_reader_name(reader), "end"))
        return true;
    reader->at = start;
    return false;
}

bool vgk_read_mif(struct vgk_reader *reader) {
    struct mif mif = {.reader = reader, .address_radix = 16, .data_radix = 16};
    if (!read_header(&mif))
        return false;
    for (; !take_end(reader); skip_comments(reader)) {
        if (vgk_reader_peek(reader) < 0)
            return vgk_reader_expected(reader, "END;", "the file may be cut short");
        uint64_t address;
        struct vgk_number word;
        if (!(take_plain_entry(&mif, &address, &word) ? vgk_reader_put(reader, address, &word)
                                                      : read_entry(&mif)))
            return false;
    }
    skip_comments(reader);
    vgk_reader_take(reader, ';');
    skip_comments(reader);
    return vgk_reader_peek(reader) < 0 ||
           vgk_reader_expected(reader, "nothing after END;", "move END; to the end of the file");
}
