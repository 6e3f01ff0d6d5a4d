#include "image/png_quick.h"
#include "os/large.h"
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, HEADER_BYTES = 13, FRAME_BYTES = 12, TYPE_RGB = 2, TYPE_RGBA = 6 };
enum filter { NONE, SUB, UP, AVERAGE, PAETH };

struct png {
    uint32_t width, height;
    size_t channels;
    const uint8_t *first_data; /* the first IDAT chunk */
    size_t data_bytes;         /* in all of them */
};

static uint32_t number_at(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static const uint8_t *contents_of(const uint8_t *chunk) {
    return chunk + 8;
}

static const uint8_t *next_chunk(const uint8_t *chunk) {
    return chunk + number_at(chunk) + FRAME_BYTES;
}

static bool is_named(const uint8_t *chunk, const char *name) {
    return memcmp(chunk + 4, name, 4) == 0;
}

static bool is_intact(const uint8_t *chunk, const uint8_t *end) {
    size_t left = (size_t)(end - chunk);
    return left >= FRAME_BYTES && number_at(chunk) <= left - FRAME_BYTES &&
           libdeflate_crc32(0, chunk + 4, (size_t)number_at(chunk) + 4) ==
               number_at(next_chunk(chunk) - 4);
}

static bool read_header(const uint8_t *chunk, const uint8_t *end, struct png *png) {
    if (!is_intact(chunk, end) || !is_named(chunk, "IHDR") || number_at(chunk) != HEADER_BYTES)
        return false;
    const uint8_t *header = contents_of(chunk);
    uint8_t depth = header[8], type = header[9], methods = header[10] | header[11] | header[12];
    struct vgk_error ignored;
    *png = (struct png){.width = number_at(header),
                        .height = number_at(header + 4),
                        .channels = type == TYPE_RGB ? 3 : 4};
    return depth == 8 && (type == TYPE_RGB || type == TYPE_RGBA) && methods == 0 &&
           vgk_image_check_size(png->width, png->height, &ignored);
}

static bool find_data(const uint8_t *chunk, const uint8_t *end, struct png *png) {
    for (bool follows_data = false; is_intact(chunk, end); chunk = next_chunk(chunk)) {
        bool is_data = is_named(chunk, "IDAT"), is_optional = chunk[4] >= 'a';
        if (is_named(chunk, "IEND"))
            return png->data_bytes > 0;
        if (is_data ? png->first_data && !follows_data : !is_optional || is_named(chunk, "tRNS"))
            return false;
        png->first_data = is_data && !follows_data ? chunk : png->first_data;
        png->data_bytes += is_data ? number_at(chunk) : 0;
        follows_data = is_data;
    }
    return false;
}

static bool inflate_rows(const struct png *png, uint8_t *rows, size_t size) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    uint8_t *joined = decompressor ? vgk_os_allocate_large(png->data_bytes) : NULL, *at = joined;
    for (const uint8_t *chunk = png->first_data; at && is_named(chunk, "IDAT");
         chunk = next_chunk(chunk)) {
        memcpy(at, contents_of(chunk), number_at(chunk));
        at += number_at(chunk);
    }
    bool inflated = joined && libdeflate_zlib_decompress(decompressor, joined, png->data_bytes,
                                                         rows, size, NULL) == LIBDEFLATE_SUCCESS;
    free(joined);
    libdeflate_free_decompressor(decompressor);
    return inflated;
}

/* Paeth takes the neighbor that is nearest to left + up - corner. Solving that for the corner
 * leaves two comparisons, and no branch. */
static inline int predict(enum filter filter, int left, int up, int corner) {
    if (filter != PAETH)
        return filter == SUB ? left : filter == UP ? up : filter == AVERAGE ? (left + up) >> 1 : 0;
    int low = left < up ? left : up, high = left < up ? up : left;
    int balance = 3 * corner - up - left;
    int not_high = balance >= high ? low : corner;
    return balance <= low ? high : not_high;
}

/* The filter and the channels are constants wherever this is inlined. */
static inline __attribute__((always_inline)) void unfilter(enum filter filter, size_t channels,
                                                           const uint8_t *bytes,
                                                           const vgk_argb *above, vgk_argb *row,
                                                           size_t width) {
    static const int shifts[] = {16, 8, 0, 24};
    int lefts[4] = {0}, corners[4] = {0};
    for (size_t x = 0; x < width; x++, bytes += channels) {
        vgk_argb pixel = channels == 3 ? VGK_OPAQUE : 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < channels; i++) {
            int up = (int)(above[x] >> shifts[i] & 255);
            lefts[i] = (bytes[i] + predict(filter, lefts[i], up, corners[i])) & 255;
            corners[i] = up;
            pixel |= (vgk_argb)lefts[i] << shifts[i];
        }
        row[x] = pixel;
    }
}

static inline __attribute__((always_inline)) void unfilter_row(size_t channels, const uint8_t *line,
                                                               const vgk_argb *above, vgk_argb *row,
                                                               size_t width) {
    switch (line[0]) {
    case NONE:
        unfilter(NONE, channels, line + 1, above, row, width);
        break;
    case SUB:
        unfilter(SUB, channels, line + 1, above, row, width);
        break;
    case UP:
        unfilter(UP, channels, line + 1, above, row, width);
        break;
    case AVERAGE:
        unfilter(AVERAGE, channels, line + 1, above, row, width);
        break;
    default:
        unfilter(PAETH, channels, line + 1, above, row, width);
    }
}

/* One block holds the filtered lines, as near to its end as leaves room for a row of zeros. The
 * pixels grow from its start, and never reach a byte that is still to be read. */
static vgk_argb *decode(const struct png *png) {
    size_t width = png->width, line_bytes = 1 + width * png->channels;
    size_t lines_end = (width * png->height + png->height) * sizeof(vgk_argb);
    vgk_argb *pixels = vgk_os_allocate_large(lines_end + width * sizeof *pixels);
    if (!pixels)
        return NULL;
    const vgk_argb *above = memset((uint8_t *)pixels + lines_end, 0, width * sizeof *pixels);
    uint8_t *line = (uint8_t *)pixels + lines_end - line_bytes * png->height;
    bool sound = inflate_rows(png, line, line_bytes * png->height);
    for (size_t y = 0; sound && y < png->height; y++, line += line_bytes) {
        sound = line[0] <= PAETH;
        if (png->channels == 3)
            unfilter_row(3, line, above, pixels + y * width, width);
        else
            unfilter_row(4, line, above, pixels + y * width, width);
        above = pixels + y * width;
    }
    if (sound)
        return pixels;
    free(pixels);
    return NULL;
}

bool vgk_png_decode_quickly(const uint8_t *data, size_t size, struct vgk_image *image) {
    const uint8_t *end = data + size;
    struct png png;
    if (size < SIGNATURE_BYTES || memcmp(data, "\x89PNG\r\n\x1a\n", SIGNATURE_BYTES) != 0 ||
        !read_header(data + SIGNATURE_BYTES, end, &png) ||
        !find_data(next_chunk(data + SIGNATURE_BYTES), end, &png))
        return false;
    vgk_argb *pixels = decode(&png);
    if (!pixels)
        return false;
    vgk_image_free(image);
    *image = (struct vgk_image){(int)png.width, (int)png.height, pixels};
    return true;
}
