/* Xilinx coefficient files: "keyword = value;" settings, of which the vector is the last. */
#include "rom/reader.h"

#define HINT "a .coe file has memory_initialization_radix=16; then memory_initialization_vector="

/* Also skips a setting's closing semicolon, since the rest of that line is a comment. */
static void skip_comments(struct vgk_reader *reader) {
    while (vgk_reader_skip_space(reader),
           vgk_reader_take(reader, ';') || vgk_reader_take(reader, '#'))
        vgk_reader_skip_line(reader);
}

static bool sees_word(const struct vgk_reader *reader, unsigned radix) {
    struct vgk_reader ahead = *reader;
    vgk_reader_take(&ahead, '-');
    struct vgk_span word = vgk_reader_name(&ahead);
    for (const char *at = word.start; at < word.end; at++) {
        unsigned kind = vgk_byte_classes[(unsigned char)*at];
        if (kind < VGK_CLASS_DIGIT || (radix != 16 && (kind & 15) > 9))
            return false;
    }
    return word.start < word.end;
}

/* Such a semicolon, or one after a comma, may open a comment in the middle of the vector. */
static bool opens_line(const struct vgk_reader *reader, const char *word_end) {
    for (const char *at = word_end; at < reader->at; at++)
        if (*at == '\n' || *at == '\r' || *at == ',')
            return true;
    return false;
}

/* After "1;2;" the 2 would be lost as a comment. */
static bool separates_words(const struct vgk_reader *reader, unsigned radix) {
    struct vgk_reader ahead = *reader;
    ahead.at++;
    vgk_reader_skip_any(&ahead, " \t");
    return sees_word(&ahead, radix) && (vgk_reader_name(&ahead), vgk_reader_take(&ahead, ';'));
}

static bool refuse_semicolon(const struct vgk_reader *reader) {
    return vgk_reader_fail(reader, reader->at, "put commas between words, and one ; last",
                           "a word follows the semicolon that ends the vector");
}

static bool read_vector(struct vgk_reader *reader, unsigned radix) {
    skip_comments(reader);
    for (uint64_t address = 0; vgk_reader_peek(reader) >= 0; address++) {
        struct vgk_number word;
        if (!vgk_reader_number(reader, radix, &word) || !vgk_reader_put(reader, address, &word))
            return false;
        vgk_reader_skip_space(reader);
        vgk_reader_take(reader, ',');
        vgk_reader_skip_space(reader);
        int next = vgk_reader_peek(reader);
        if (next != ';' && next != '#')
            continue;
        if (next == ';' && separates_words(reader, radix))
            return refuse_semicolon(reader);
        bool may_go_on = next == '#' || opens_line(reader, word.end);
        skip_comments(reader);
        if (next == ';' && !sees_word(reader, radix))
            return true;
        if (!may_go_on)
            return refuse_semicolon(reader);
    }
    return true;
}

static bool read_radix(struct vgk_reader *reader, uint64_t *radix) {
    const char *start = reader->at;
    if (!vgk_reader_count(reader, 10, "radix", UINT32_MAX, radix))
        return false;
    reader->at = *radix == 2 || *radix == 10 || *radix == 16 ? reader->at : start;
    return reader->at != start || vgk_reader_expected(reader, "a radix of 2, 10 or 16", HINT);
}

static bool is_either(struct vgk_span name, const char *one, const char *other) {
    return vgk_span_is(name, one) || vgk_span_is(name, other);
}

bool vgk_read_coe(struct vgk_reader *reader) {
    for (uint64_t radix = 0;;) {
        skip_comments(reader);
        struct vgk_span name = vgk_reader_name(reader);
        vgk_reader_skip_space(reader);
        if (name.start == name.end || !vgk_reader_take(reader, '=')) {
            reader->at = name.start;
            return vgk_reader_expected(reader, "memory_initialization_vector=", HINT);
        }
        vgk_reader_skip_space(reader);
        if (is_either(name, "memory_initialization_vector", "coefdata"))
            return radix ? read_vector(reader, (unsigned)radix)
                         : vgk_reader_fail(reader, name.start, HINT, "no radix comes before this");
        if (!is_either(name, "memory_initialization_radix", "radix"))
            vgk_reader_skip_line(reader);
        else if (!read_radix(reader, &radix))
            return false;
        /* People put both settings on one line. */
        if (vgk_reader_take(reader, ';')) {
            struct vgk_reader ahead = *reader;
            vgk_reader_skip_space(&ahead);
            if (!vgk_span_is(vgk_reader_name(&ahead), "memory_initialization_vector"))
                vgk_reader_skip_line(reader);
        }
    }
}
