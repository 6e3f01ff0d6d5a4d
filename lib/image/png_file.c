#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>
#include <vgakit/png_file.h>

struct source {
    const uint8_t *next;
    size_t left;
};

static void on_error(png_structp png, png_const_charp message) {
    vgk_fail(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp) {
}

static bool is_little_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    struct source *source = png_get_io_ptr(png);
    if (count > source->left)
        png_error(png, "the file ends too soon");
    memcpy(bytes, source->next, count);
    source->next += count;
    source->left -= count;
}

/* Has libpng deliver each pixel as one vgk_argb. */
static void ask_for_argb(png_structp png) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    if (is_little_endian()) {
        png_set_bgr(png);
        png_set_filler(png, 0xFF, PNG_FILLER_AFTER);
    } else {
        png_set_swap_alpha(png);
        png_set_filler(png, 0xFF, PNG_FILLER_BEFORE);
    }
}

static void read_palette(png_structp png, png_infop info, struct vgk_palette *palette) {
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &palette->count);
    png_get_tRNS(png, info, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < palette->count; i++) {
        vgk_argb alpha = i < alpha_count ? alphas[i] : 0xFFu;
        palette->colors[i] = alpha << 24 | (vgk_argb)colors[i].red << 16 |
                             (vgk_argb)colors[i].green << 8 | colors[i].blue;
    }
}

/* Each row starts with a byte a pixel. Viewers show an index past the palette as black. */
static void widen_indexes(struct vgk_image *image, struct vgk_palette *palette) {
    for (int y = 0; y < image->height; y++) {
        vgk_argb *row = image->pixels + (size_t)y * (size_t)image->width;
        for (int x = image->width - 1; x >= 0; x--) {
            uint8_t index = ((const uint8_t *)row)[x];
            while (index >= palette->count)
                palette->colors[palette->count++] = VGK_OPAQUE;
            row[x] = index;
        }
    }
}

static bool read_image(png_structp png, png_infop info, struct vgk_image *image,
                       struct vgk_palette *palette, struct vgk_error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips every chunk that holds no pixels, so that none of them is decompressed. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); /* the chunks' CRCs cover those bytes */
#endif
    png_read_info(png, info);
    if (!vgk_image_reserve(image, (int)png_get_image_width(png, info),
                           (int)png_get_image_height(png, info), error))
        return false;
    bool keeps_indexes = palette && png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (keeps_indexes) {
        read_palette(png, info, palette);
        png_set_packing(png);
    } else {
        ask_for_argb(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)(image->pixels + (size_t)y * (size_t)image->width),
                         nullptr);
    png_read_end(png, nullptr);
    if (keeps_indexes)
        widen_indexes(image, palette);
    return true;
}

static bool read_guarded(png_structp png, png_infop info, struct vgk_image *image,
                         struct vgk_palette *palette, struct vgk_error *error) {
    errno = 0;
    if (setjmp(png_jmpbuf(png))) {
        if (errno == ENOMEM)
            return vgk_fail_memory(error);
        vgk_fail_at(error, "broken PNG");
        return vgk_hint(error, "copy the file again, or save it again from an image editor");
    }
    return read_image(png, info, image, palette, error);
}

bool vgk_png_detect(const void *data, size_t size) {
    return size >= 4 && memcmp(data, "\x89PNG", 4) == 0;
}

bool vgk_png_decode(const void *data, size_t size, struct vgk_image *image,
                    struct vgk_palette *palette, struct vgk_error *error) {
    if (!vgk_png_detect(data, size)) {
        vgk_fail(error, size ? "not a PNG file" : "the file is empty");
        return vgk_hint(error, "save the picture as PNG from an image editor");
    }
    if (palette)
        palette->count = 0;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    struct source source = {data, size};
    png_set_read_fn(png, &source, read_bytes);
    bool read = info ? read_guarded(png, info, image, palette, error) : vgk_fail_memory(error);
    png_destroy_read_struct(&png, &info, nullptr);
    return read;
}

bool vgk_png_read(const char *path, struct vgk_image *image, struct vgk_error *error) {
    struct vgk_bytes bytes;
    if (!vgk_os_read_file(path, VGK_PNG_MAX_BYTES, &bytes, error))
        return false;
    bool read = vgk_png_decode(bytes.data, bytes.size, image, nullptr, error);
    free(bytes.data);
    return read || vgk_fail_at(error, "%s", path);
}

/* A failed write stays in the stream, for whoever closes it to report. */
static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    fwrite(bytes, 1, count, png_get_io_ptr(png));
}

static void write_image(png_structp png, png_infop info, const struct vgk_image *image) {
    bool opaque = vgk_image_least_alpha(image) == 255;
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Frames have flat areas and few colors, which filters do not make smaller. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 2);
    png_write_info(png, info);
    if (opaque)
        png_set_filler(png, 0, is_little_endian() ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (is_little_endian())
        png_set_bgr(png);
    else if (!opaque)
        png_set_swap_alpha(png);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, (png_const_bytep)(image->pixels + (size_t)y * (size_t)image->width));
    png_write_end(png, nullptr);
}

static bool write_guarded(png_structp png, png_infop info, const struct vgk_image *image,
                          struct vgk_error *error) {
    errno = 0;
    if (setjmp(png_jmpbuf(png)))
        return errno == ENOMEM ? vgk_fail_memory(error) : vgk_fail_at(error, "cannot encode a PNG");
    write_image(png, info, image);
    return true;
}

bool vgk_png_write(FILE *file, const struct vgk_image *image, struct vgk_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, write_bytes, nullptr);
    bool written = info ? write_guarded(png, info, image, error) : vgk_fail_memory(error);
    png_destroy_write_struct(&png, &info);
    return written;
}
