/* Intel HEX as Quartus has it: addresses count words, and a word's high byte comes first. The
 * file does not give the size of a word, which shows in how far the addresses step. */
#include "rom/reader.h"
#include <string.h>

#define RECORD_HINT "a record is :LLAAAATT, LL bytes and a checksum; write the file again"

enum { DATA, END_OF_FILE, SEGMENT, SEGMENT_START, LINEAR, LINEAR_START };
enum { HEAD_BYTES = 4 };

struct record {
    const char *start;
    uint8_t bytes[HEAD_BYTES + 255 + 1];
    size_t size; /* of its data */
    uint64_t address;
};

struct survey {
    size_t common_size; /* divides every record's */
    size_t least_word;  /* the fewest bytes a word with which no record runs into the next */
    bool adjoins;       /* some record is at least as long as the step to the next */
    size_t last_size;
    uint64_t last_address;
    uint64_t ends[256]; /* for each record size, 1 past the highest address with it */
};

static inline bool read_bytes(struct vgk_reader *reader, uint8_t *bytes, size_t count,
                              unsigned *sum) {
    const unsigned char *at = (const unsigned char *)reader->at;
    if ((size_t)(reader->text.end - reader->at) < 2 * count)
        return false;
    unsigned all = VGK_CLASS_DIGIT, total = *sum;
    for (size_t i = 0; i < count; i++, at += 2) {
        unsigned high = vgk_byte_classes[at[0]], low = vgk_byte_classes[at[1]];
        unsigned byte = (high << 4 | (low & 15)) & 255;
        all &= high & low;
        bytes[i] = (uint8_t)byte;
        total += byte;
    }
    *sum = total;
    reader->at = (const char *)at;
    return all != 0;
}

static bool read_record(struct vgk_reader *reader, struct record *record) {
    record->start = reader->at;
    if (vgk_reader_peek(reader) < 0)
        return vgk_reader_expected(reader, "the end record :00000001FF",
                                   "the file may be cut short");
    if (!vgk_reader_take(reader, ':'))
        return vgk_reader_expected(reader, "a record", RECORD_HINT);
    unsigned sum = 0;
    if (!read_bytes(reader, record->bytes, HEAD_BYTES, &sum) ||
        !read_bytes(reader, record->bytes + HEAD_BYTES, record->bytes[0] + 1u, &sum))
        return vgk_reader_fail(reader, record->start, RECORD_HINT,
                               "the record is too short, or has a character that is not hex");
    record->size = record->bytes[0];
    record->address = (uint64_t)record->bytes[1] << 8 | record->bytes[2];
    unsigned checksum = record->bytes[HEAD_BYTES + record->size];
    if (sum & 255)
        return vgk_reader_fail(reader, record->start, RECORD_HINT,
                               "the checksum is %02X and should be %02X", checksum,
                               (checksum - sum) & 255);
    vgk_reader_skip_space(reader);
    return true;
}

static size_t common_divisor(size_t a, size_t b) {
    return b == 0 || a == b ? a : common_divisor(b, a % b);
}

static void survey_record(struct survey *survey, const struct record *record) {
    bool rises = record->address > survey->last_address;
    uint64_t step =
        rises ? record->address - survey->last_address : survey->last_address - record->address;
    size_t lower_size = rises ? survey->last_size : record->size;
    if (survey->last_size && step > 0 && step <= lower_size) {
        survey->adjoins = true;
        while (survey->least_word * step < lower_size)
            survey->least_word++;
    }
    survey->common_size = common_divisor(record->size, survey->common_size);
    survey->last_size = record->size;
    survey->last_address = record->address;
    if (record->address >= survey->ends[record->size])
        survey->ends[record->size] = record->address + 1;
}

static bool settle_word_size(struct vgk_reader *reader, const struct survey *survey) {
    int width = reader->desc.width ? reader->desc.width : reader->desc.likely_width;
    size_t wanted = (size_t)(width + 7) / 8, size = survey->common_size;
    bool wanted_suits = wanted && size % wanted == 0;
    if (survey->adjoins) {
        for (size = survey->least_word; size < survey->common_size && survey->common_size % size;)
            size++;
        if (survey->common_size % size != 0 || (size < wanted && wanted_suits)) {
            vgk_fail(reader->error, "%s: the addresses do not count words of %zu bytes",
                     reader->path, size < wanted ? wanted : size);
            return vgk_hint(reader->error, "check --width; for a file that is addressed by byte, "
                                           "make a .bin with 'objcopy -I ihex -O binary'");
        }
    } else if (wanted_suits) {
        size = wanted;
    }
    reader->word_bytes = size;
    reader->longest_bits = 8 * (int64_t)size;
    for (size_t bytes = 1; bytes < VGK_COUNT(survey->ends); bytes++)
        if (survey->ends[bytes] && survey->ends[bytes] - 1 + bytes / size > reader->depth)
            reader->depth = survey->ends[bytes] - 1 + bytes / size;
    return true;
}

static bool store_record(struct vgk_reader *reader, const struct record *record) {
    const struct vgk_words *words = reader->words;
    size_t size = reader->word_bytes, stride = vgk_words_stride(words);
    size_t address = (size_t)record->address;
    for (size_t done = 0; done < record->size; done += size, address++) {
        const uint8_t *low = record->bytes + HEAD_BYTES + done + size - 1;
        uint8_t *word = vgk_words_at(words, address);
        unsigned excess = 0;
        for (size_t i = 0; i < size; i++) {
            if (i < stride)
                word[i] = *(low - i);
            else
                excess |= *(low - i);
        }
        if (excess || word[stride - 1] >> (words->width - 8 * ((int)stride - 1)))
            return vgk_reader_fail(reader, record->start, "check --width and --color",
                                   "the word at address %zu does not fit in %d bits", address,
                                   words->width);
        reader->states[address] = VGK_WORD_GIVEN;
    }
    return true;
}

static bool take_data(struct vgk_reader *reader, const struct record *record,
                      struct survey *survey) {
    if (reader->words)
        return store_record(reader, record);
    if (record->address >= VGK_WORDS_MAX_DEPTH)
        return vgk_reader_fail(reader, record->start, "move the data to address 0",
                               "the address %llX is past the limit of %zu words",
                               (unsigned long long)record->address, VGK_WORDS_MAX_DEPTH);
    if (record->size)
        survey_record(survey, record);
    return true;
}

bool vgk_read_intel_hex(struct vgk_reader *reader) {
    struct survey survey = {.least_word = 1};
    struct record record = {};
    uint64_t base = 0;
    vgk_reader_skip_space(reader);
    for (unsigned type = DATA; type != END_OF_FILE;) {
        if (!read_record(reader, &record))
            return false;
        type = record.bytes[3];
        record.address += base;
        if (type == DATA && !take_data(reader, &record, &survey))
            return false;
        if (type > LINEAR_START || ((type == SEGMENT || type == LINEAR) && record.size != 2))
            return vgk_reader_fail(reader, record.start, RECORD_HINT,
                                   "Intel HEX has no record of type %02X with %zu bytes", type,
                                   record.size);
        if (type == SEGMENT || type == LINEAR)
            base = ((uint64_t)record.bytes[4] << 8 | record.bytes[5]) << (type == SEGMENT ? 4 : 16);
    }
    if (vgk_reader_peek(reader) == ':')
        return vgk_reader_expected(reader, "nothing after the end record",
                                   "remove the end record :00000001FF from the middle");
    return reader->words || !survey.common_size || settle_word_size(reader, &survey);
}
