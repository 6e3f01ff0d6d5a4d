/* What $readmemh and $readmemb read, and Gowin's .mi, which is such words under a header. */
#include "rom/reader.h"

#define MI_HINT "a .mi file opens with #File_format=Hex, #Address_depth=N and #Data_width=N"

struct survey {
    size_t longest_digits, words, prefixed_words, binary_prefixed_words;
    bool above_one;
};

static bool skip_comment(struct vgk_reader *reader) {
    const char *start = reader->at;
    if (vgk_reader_sees(reader, '/', '/')) {
        vgk_reader_skip_line(reader);
        return true;
    }
    if (!vgk_reader_sees(reader, '/', '*'))
        return vgk_reader_expected(reader, "a word", "a comment opens with // or /*");
    for (reader->at += 2; reader->at < reader->text.end; reader->at++) {
        if (vgk_reader_sees(reader, '*', '/')) {
            reader->at += 2;
            return true;
        }
    }
    return vgk_reader_fail(reader, start, "close it with */", "this comment never ends");
}

static bool has_hex_prefix(const struct vgk_number *number) {
    return number->digits > 2 && number->start[0] == '0' && (number->start[1] | 0x20) == 'x' &&
           vgk_byte_classes[(unsigned char)number->start[2]] & VGK_CLASS_DIGIT;
}

/* "0b101", as Python's bin() writes it, is a hex number too. */
static bool has_binary_prefix(const struct vgk_number *number) {
    if (number->digits < 3 || number->start[0] != '0' || number->start[1] != 'b')
        return false;
    const char *at = number->start + 2;
    while (at < number->end && (*at == '0' || *at == '1'))
        at++;
    return at == number->end;
}

static bool read_words(struct vgk_reader *reader, struct survey *survey) {
    uint64_t address = 0;
    for (int next; vgk_reader_skip_space(reader), (next = vgk_reader_peek(reader)) >= 0;) {
        struct vgk_number word;
        if (next == '/') {
            if (!skip_comment(reader))
                return false;
        } else if (vgk_reader_take(reader, '@')) {
            if (!vgk_reader_count(reader, 16, "address", VGK_WORDS_MAX_DEPTH - 1, &address))
                return false;
        } else {
            reader->at += reader->prefix_bytes;
            if (!vgk_reader_number(reader, reader->radix, &word) ||
                !vgk_reader_put(reader, address++, &word))
                return false;
            survey->words++;
            survey->prefixed_words += word.has_unknown && has_hex_prefix(&word);
            if (survey->binary_prefixed_words + 1 == survey->words)
                survey->binary_prefixed_words += has_binary_prefix(&word);
            survey->above_one |= word.above_one;
            if (word.digits > survey->longest_digits)
                survey->longest_digits = word.digits;
        }
    }
    return true;
}

/* For words of only 0 and 1. */
static bool settle_radix(struct vgk_reader *reader, size_t digits) {
    size_t width = (size_t)(reader->desc.width ? reader->desc.width : reader->desc.likely_width);
    size_t hex_digits = (width + 3) / 4;
    if (width && digits == hex_digits)
        return true;
    if (digits == 1 || (width && digits > hex_digits)) {
        reader->radix = 2;
        reader->longest_bits = (int64_t)digits;
        return true;
    }
    vgk_fail(reader->error, "%s: words of %zu digits, all 0 or 1, could be hex or binary",
             reader->path, digits);
    return vgk_hint(reader->error, "give --input-radix hex or --input-radix bin");
}

bool vgk_read_readmem(struct vgk_reader *reader) {
    struct survey survey = {};
    if (reader->words)
        return read_words(reader, &survey);
    reader->radix = reader->desc.radix == 2 ? 2 : 16;
    if (!read_words(reader, &survey))
        return false;
    if (reader->radix == 16 && survey.words && survey.prefixed_words == survey.words) {
        reader->prefix_bytes = 2;
        reader->longest_bits -= 8;
        return true;
    }
    if (!reader->desc.radix && survey.words > 1 && survey.binary_prefixed_words == survey.words) {
        vgk_fail(reader->error, "%s: words that all open with 0b could be hex or binary",
                 reader->path);
        return vgk_hint(reader->error, "remove each 0b, or give --input-radix hex");
    }
    return reader->desc.radix || survey.above_one || !survey.words ||
           settle_radix(reader, survey.longest_digits);
}

struct mi_header {
    uint64_t depth, width;
    unsigned radix;
    bool addressed;
};

static bool read_mi_setting(struct vgk_reader *reader, struct mi_header *header) {
    struct vgk_span name = vgk_reader_name(reader);
    vgk_reader_skip_any(reader, " \t=");
    if (vgk_span_is(name, "address_depth"))
        return vgk_reader_count(reader, 10, "depth", VGK_WORDS_MAX_DEPTH, &header->depth);
    if (vgk_span_is(name, "data_width"))
        return vgk_reader_count(reader, 10, "width", VGK_WORDS_MAX_WIDTH, &header->width);
    if (!vgk_span_is(name, "file_format"))
        return true;
    struct vgk_span format = vgk_reader_name(reader);
    header->addressed = vgk_span_is(format, "addrhex");
    header->radix = vgk_span_is(format, "bin") ? 2 : 16;
    reader->at = format.start;
    return header->addressed || header->radix == 2 || vgk_span_is(format, "hex") ||
           vgk_reader_expected(reader, "Hex, Bin or AddrHex", MI_HINT);
}

static bool read_mi_address(struct vgk_reader *reader, uint64_t *address) {
    if (!vgk_reader_count(reader, 16, "address", VGK_WORDS_MAX_DEPTH - 1, address))
        return false;
    vgk_reader_skip_space(reader);
    if (!vgk_reader_take(reader, ':'))
        return vgk_reader_expected(reader, "':'", "an AddrHex line is ADDRESS:WORD");
    vgk_reader_skip_space(reader);
    return true;
}

bool vgk_read_mi(struct vgk_reader *reader) {
    struct mi_header header = {};
    while (vgk_reader_skip_space(reader), vgk_reader_take(reader, '#')) {
        if (!read_mi_setting(reader, &header))
            return false;
        vgk_reader_skip_line(reader);
    }
    if (!header.radix || !header.depth || !header.width)
        return vgk_reader_fail(reader, reader->at, MI_HINT, "the header gives no %s",
                               !header.radix   ? "File_format"
                               : !header.depth ? "Address_depth"
                                               : "Data_width");
    reader->own_width = (int64_t)header.width;
    reader->depth = header.depth;
    for (uint64_t address = 0; vgk_reader_peek(reader) >= 0; address++) {
        struct vgk_number word;
        if (header.addressed && !read_mi_address(reader, &address))
            return false;
        if (address >= header.depth)
            return vgk_reader_fail(reader, reader->at, "raise Address_depth, or remove words",
                                   "this word is past the depth of %zu", (size_t)header.depth);
        if (!vgk_reader_number(reader, header.radix, &word) ||
            !vgk_reader_put(reader, address, &word))
            return false;
        vgk_reader_skip_space(reader);
    }
    return true;
}
