/* Turns pictures into the words of ROMs.
 *
 *     struct vgk_picture picture = {.name = "ship.png"};
 *     struct vgk_rom rom;
 *     if (vgk_png_read(picture.name, &picture.image, &error) &&
 *         vgk_rom_convert(&picture, 1, &(struct vgk_rom_desc){.colors = 16}, &rom, &error)) {
 *         vgk_memory_write(file, &rom.pixels, VGK_MEMORY_MEM, &error);
 *         vgk_rom_free(&rom);
 *     }
 *
 * A pixel is transparent where its alpha is below 128. In a color format without alpha it gets a
 * key color that no opaque pixel has, and with a palette it gets index 0. */
#ifndef VGAKIT_ROM_H
#define VGAKIT_ROM_H

#include <vgakit/image_edit.h>
#include <vgakit/memory_file.h>

VGK_BEGIN_DECLS

struct vgk_picture {
    const char *name; /* for messages, or NULL */
    struct vgk_image image;
    struct vgk_palette palette; /* where it has colors, the pixels are indexes into it */
};

enum vgk_dither { VGK_DITHER_NONE, VGK_DITHER_FLOYD_STEINBERG, VGK_DITHER_ORDERED };

enum vgk_mask_rule {
    VGK_MASK_AUTO,  /* alpha where a pixel is transparent, else luma */
    VGK_MASK_ALPHA, /* a bit is set where the pixel is opaque */
    VGK_MASK_LUMA,  /* where it is opaque and its luma is 128 or more */
};

/* The steps, in the order in which they apply. A zeroed desc gives rgb444, a pixel a word. */
struct vgk_rom_desc {
    struct vgk_region crop;
    /* An opaque color, or 0. In a picture with no transparent pixel, those of exactly this color
     * become transparent. */
    vgk_argb key;
    struct vgk_size resize; /* a side of 0 keeps the proportions */
    enum vgk_filter filter;
    vgk_argb background; /* an opaque color, or 0 */

    struct vgk_color_format color;
    bool truncate;
    enum vgk_dither dither;
    enum vgk_mask_rule mask_rule;
    bool invert;                       /* a mask's bits */
    int colors;                        /* 2 to 256 for a palette, or 0 */
    const struct vgk_palette *palette; /* to use, where none is to be chosen */

    struct vgk_size tile;
    bool dedupe, flips; /* drop repeated tiles, and mirror images too */
    int pack_bits;      /* the width of a word that holds several pixels, or 0 */
};

/* A part that is not there has a depth of 0. */
struct vgk_rom {
    struct vgk_memory pixels, palette, map;
    bool from_picture;            /* vgk_rom_convert made it, and the rest is set */
    enum vgk_mask_rule mask_rule; /* the one that applied */
    int colors_used;              /* the palette's entries before the zeros that pad it */
    bool kept_indexes;            /* of an indexed picture, with its transparent one */
};

/* Makes a ROM of each picture, with one palette for them all. The pictures' images are the work
 * space, and are freed whether or not it succeeds. On failure no ROM is left to free. */
VGK_API bool vgk_rom_convert(struct vgk_picture *pictures, size_t count,
                             const struct vgk_rom_desc *desc, struct vgk_rom *roms,
                             struct vgk_error *error);

/* Also takes a zeroed ROM. */
VGK_API void vgk_rom_free(struct vgk_rom *rom);

VGK_END_DECLS

#endif
