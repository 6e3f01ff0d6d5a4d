#include "rom/bytes.h"
#include "rom/comment.h"
#include "rom/digits.h"
#include "rom/listing.h"

enum { CHUNK_BYTES = 65536, MAX_RECORD_BYTES = 255, RECORD_WORDS = 0x10000 };

static void write_coe(FILE *file, const struct vgk_words *words, const char *comment) {
    fprintf(file, "; %s\nmemory_initialization_radix=16;\nmemory_initialization_vector=\n",
            comment);
    vgk_listing_write(file,
                      &(struct vgk_listing){.words = words, .trail = ",\n", .last_trail = ";\n"});
}

static void write_mif(FILE *file, const struct vgk_words *words, const char *comment) {
    fprintf(file, "-- %s\nDEPTH = %zu;\nWIDTH = %d;\n", comment, words->depth, words->width);
    fputs("ADDRESS_RADIX = HEX;\nDATA_RADIX = HEX;\nCONTENT BEGIN\n", file);
    vgk_listing_write(file,
                      &(struct vgk_listing){
                          .words = words, .middle = " : ", .trail = ";\n", .hex_addresses = true});
    fputs("END;\n", file);
}

/* The bytes are given low byte first, and written high byte first. */
static inline char *put_record(char *at, unsigned type, unsigned address, const uint8_t *bytes,
                               size_t size) {
    unsigned sum = (unsigned)size + (address >> 8) + address + type;
    *at++ = ':';
    at = vgk_put_hex(at, (uint32_t)size << 24 | address << 8 | type, 8, 'A');
    uint32_t held = 0;
    int held_digits = 0;
    while (size-- > 0) {
        sum += bytes[size];
        held = held << 8 | bytes[size];
        held_digits += 2;
        if (held_digits == 8) {
            at = vgk_put_hex(at, held, 8, 'A');
            held_digits = 0;
        }
    }
    at = vgk_put_hex(at, held << 8 | (-sum & 255), held_digits + 2, 'A');
    *at++ = '\n';
    return at;
}

/* Segment records, which Quartus documents, reach 1 Mi words. Deeper memories get linear ones. */
static char *put_base_record(char *at, size_t address, size_t depth) {
    bool linear = depth > 16 * (size_t)RECORD_WORDS;
    size_t base = address >> (linear ? 16 : 4);
    return put_record(at, linear ? 4 : 2, 0, (uint8_t[]){(uint8_t)base, (uint8_t)(base >> 8)}, 2);
}

static bool write_intel_hex(FILE *file, const struct vgk_words *words, struct vgk_error *error) {
    size_t stride = vgk_words_stride(words), depth = words->depth;
    if (stride > MAX_RECORD_BYTES) {
        vgk_fail(error, "an Intel HEX record holds %d bits, and the words have %d",
                 8 * MAX_RECORD_BYTES, words->width);
        return vgk_hint(error, "write a .mif file");
    }
    char chunk[CHUNK_BYTES + 4 * MAX_RECORD_BYTES], *at = chunk;
    const uint8_t *word = words->bytes;
    for (size_t address = 0; address < depth; address++, word += stride) {
        if (address > 0 && address % RECORD_WORDS == 0)
            at = put_base_record(at, address, depth);
        at = put_record(at, 0, address % RECORD_WORDS, word, stride);
        if (at - chunk >= CHUNK_BYTES || address + 1 == depth) {
            fwrite(chunk, 1, (size_t)(at - chunk), file);
            at = chunk;
        }
    }
    fputs(":00000001FF\n", file);
    return true;
}

bool vgk_memory_write(FILE *file, const struct vgk_memory *memory, enum vgk_memory_format format,
                      struct vgk_error *error) {
    const struct vgk_words *words = &memory->words;
    struct vgk_listing lines = {
        .words = words, .trail = "\n", .binary = format == VGK_MEMORY_MEM_BINARY};
    char comment[VGK_COMMENT_BYTES];
    vgk_comment_write(comment, memory);
    switch (format) {
    case VGK_MEMORY_COE:
        write_coe(file, words, comment);
        return true;
    case VGK_MEMORY_MIF:
        write_mif(file, words, comment);
        return true;
    case VGK_MEMORY_INTEL_HEX:
        return write_intel_hex(file, words, error);
    case VGK_MEMORY_RAW:
        fwrite(words->bytes, vgk_words_stride(words), words->depth, file);
        return true;
    case VGK_MEMORY_MI:
        fprintf(file, "#File_format=Hex\n#Address_depth=%zu\n#Data_width=%d\n", words->depth,
                words->width);
        break;
    default:
        break;
    }
    vgk_listing_write(file, &lines);
    return true;
}
