#include "rom/comment.h"
#include "rom/listing.h"
#include "rom/write_intel_hex.h"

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
        return vgk_write_intel_hex(file, words, error);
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
