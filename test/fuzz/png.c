/* Decodes a PNG, whose checksums are first put right so that the search gets past them. After the
 * signature, a chunk named "iDAT" holds bare lines, which are compressed into an IDAT. */
#include "support/fuzz.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/png_file.h>
#include <zlib.h>

enum { MAX_BYTES = 4096, MAX_SIDE = 300 };

static size_t number_at(const uint8_t *at) {
    return (size_t)at[0] << 24 | (size_t)at[1] << 16 | (size_t)at[2] << 8 | at[3];
}

static void put_number(uint8_t *at, size_t number) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> (24 - 8 * i));
}

/* Returns the size of the copy. */
static size_t copy_chunk(uint8_t *to, const uint8_t *chunk) {
    uLongf size = number_at(chunk);
    memcpy(to, chunk, 8 + size);
    if (memcmp(chunk + 4, "iDAT", 4) == 0) {
        to[4] = 'I';
        size = compressBound(size);
        compress(to + 8, &size, chunk + 8, number_at(chunk));
    }
    put_number(to, size);
    put_number(to + 8 + size, crc32(0, to + 4, (uInt)size + 4));
    return size + 12;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 24 || size > MAX_BYTES || number_at(data + 16) > MAX_SIDE ||
        number_at(data + 20) > MAX_SIDE)
        return 0;
    uint8_t mended[3 * MAX_BYTES];
    size_t done = 8, mended_size = 8;
    memcpy(mended, data, done);
    for (; size - done >= 12 && number_at(data + done) <= size - done - 12;
         done += number_at(data + done) + 12)
        mended_size += copy_chunk(mended + mended_size, data + done);
    uint8_t *file = malloc(mended_size + size - done);
    if (!file)
        return 0;
    memcpy(file, mended, mended_size);
    memcpy(file + mended_size, data + done, size - done);
    struct vgk_error error = {0};
    struct vgk_image image = {0};
    struct vgk_palette palette;
    if (!vgk_png_decode(file, mended_size + size - done, &image, size % 2 ? &palette : NULL,
                        &error) &&
        !error.hint[0])
        abort();
    vgk_image_free(&image);
    free(file);
    return 0;
}
