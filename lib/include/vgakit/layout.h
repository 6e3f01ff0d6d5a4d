/* How a memory's words make a picture. A zeroed layout knows nothing.
 *
 * Pixels run row by row. A sheet is stored tile after tile, each row by row. Packed pixels run on
 * across rows and tiles, with the first of a word in its low bits. */
#ifndef VGAKIT_LAYOUT_H
#define VGAKIT_LAYOUT_H

#include <vgakit/color_format.h>
#include <vgakit/words.h>

VGK_BEGIN_DECLS

struct vgk_size {
    int width, height;
};

struct vgk_layout {
    struct vgk_size size;          /* in pixels, or for a tile map in tiles */
    struct vgk_size tile;          /* of a sheet's tiles or frames, or 0 */
    struct vgk_color_format color; /* of the pixels, or of the palette that they index */
    int colors;                    /* the palette's entries where pixels are indexes, or 0 */
    bool packed;                   /* a word holds as many pixels as fit */
    bool has_key;
    uint32_t key; /* the stored color or index that means transparent */
    bool is_map;  /* words are tile numbers */
    bool flips;   /* a map's top bit flips a tile upside down, and the next one left to right */
};

#define VGK_LAYOUT_TEXT_BYTES 160

/* "32x32" */
VGK_API bool vgk_size_parse(const char *text, struct vgk_size *size, struct vgk_error *error);

/* One tile's size, or the whole picture's where there are no tiles. */
VGK_API struct vgk_size vgk_layout_frame(const struct vgk_layout *layout);
VGK_API size_t vgk_layout_frame_count(const struct vgk_layout *layout);
VGK_API int vgk_layout_pixel_bits(const struct vgk_layout *layout);
VGK_API int vgk_layout_pixels_per_word(const struct vgk_layout *layout, int word_width);

/* The words that the picture takes. */
VGK_API size_t vgk_layout_depth(const struct vgk_layout *layout, int word_width);

/* Checks that the size and the color format are known, and that the words hold such a picture. */
VGK_API bool vgk_layout_check(const struct vgk_layout *layout, const struct vgk_words *words,
                              struct vgk_error *error);

/* "64x32 rgb444, tile 16x16, key f0f", as summaries and the comments in files have it. */
VGK_API void vgk_layout_describe(const struct vgk_layout *layout, char text[VGK_LAYOUT_TEXT_BYTES]);

VGK_END_DECLS

#endif
