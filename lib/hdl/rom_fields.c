#include "hdl/rom_fields.h"
#include <string.h>

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

/* An input of a sprite, and how many values of it the sprite has. */
struct axis {
    const char *port, *stored;
    size_t count;
};

void vgk_fields_memory(struct vgk_fields *fields, const struct vgk_memory *memory,
                       char comment[VGK_COMMENT_BYTES]) {
    const struct vgk_layout *layout = &memory->layout;
    int pixel_bits = vgk_layout_pixel_bits(layout);
    char key[16];
    snprintf(key, sizeof key, "%0*x", (pixel_bits + 3) / 4,
             layout->has_key ? (unsigned)layout->key : 0);
    vgk_comment_write(comment, memory);
    vgk_fields_add(fields, VGK_TEXT("comment", comment));
    vgk_fields_number(fields, "depth", (int64_t)memory->words.depth);
    vgk_fields_number(fields, "word_bits", memory->words.width);
    vgk_fields_number(fields, "pixel_bits", pixel_bits);
    vgk_fields_number(fields, "width", vgk_layout_frame(layout).width);
    vgk_fields_number(fields, "height", vgk_layout_frame(layout).height);
    vgk_fields_number(fields, "sheet", layout->tile.width && layout->size.width);
    vgk_fields_number(fields, "frames", (int64_t)vgk_layout_frame_count(layout));
    vgk_fields_number(fields, "has_key", layout->has_key && pixel_bits);
    vgk_fields_text(fields, "key", key);
}

static bool has_spare_values(const struct axis *axis) {
    return axis->count >> vgk_address_bits(axis->count) == 0;
}

/* The Verilog for a place in storage, in which every operand has the result's width. Sizes that
 * are powers of two need no arithmetic. The axes run from the slowest to the fastest. */
static void add_index(struct vgk_fields *fields, const struct axis *axes, int count, int bits) {
    char joined[VGK_NAME_BYTES] = "", sum[VGK_NAME_BYTES] = "";
    size_t stride = 1;
    for (int i = 0; i < count; i++)
        stride *= axes[i].count;
    int joined_bits = 0;
    bool joins = true;
    for (const struct axis *axis = axes; axis < axes + count; axis++) {
        int own_bits = vgk_address_bits(axis->count);
        if (axis->count == 1)
            continue;
        stride /= axis->count;
        joins &= !joined_bits || !has_spare_values(axis);
        joined_bits += own_bits;
        APPEND(joined, "%s%s", *joined ? ", " : "{", axis->stored);
        APPEND(sum, "%s{%d'd0, %s}", *sum ? " + " : "", bits - own_bits, axis->stored);
        if (stride > 1)
            APPEND(sum, " * %d'd%zu", bits, stride);
    }
    APPEND(joined, "}");
    vgk_fields_text(fields, "index",
                    !joined_bits                   ? "0"
                    : joins && joined_bits == bits ? joined
                                                   : sum);
}

static void add_bounds(struct vgk_fields *fields, const struct axis *axes) {
    char bounds[VGK_NAME_BYTES] = "";
    for (int i = 2; i >= 0; i--) {
        const struct axis *axis = &axes[i];
        if (axis->port && has_spare_values(axis))
            APPEND(bounds, "%s%s <= %d'd%zu", *bounds ? " && " : "", axis->port,
                   vgk_address_bits(axis->count), axis->count - 1);
    }
    vgk_fields_text(fields, "bounds", bounds);
    vgk_fields_number(fields, "bounded", *bounds);
}

static void add_geometry(struct vgk_fields *fields, const struct vgk_memory *memory, bool rotate) {
    const struct vgk_layout *layout = &memory->layout;
    size_t width = (size_t)vgk_layout_frame(layout).width;
    size_t height = (size_t)vgk_layout_frame(layout).height;
    size_t frames = vgk_layout_frame_count(layout);
    const struct axis axes[] = {{layout->tile.width ? "frame" : nullptr, "frame", frames},
                                {"y", rotate ? "stored_y" : "y", height},
                                {"x", rotate ? "stored_x" : "x", width}};
    bool mask = layout->color.kind == VGK_COLOR_MASK;
    bool packed = !mask && memory->words.width != vgk_layout_pixel_bits(layout);
    int per_word = vgk_layout_pixels_per_word(layout, memory->words.width);
    int index_bits = vgk_address_bits(packed ? frames * height * width : memory->words.depth);
    add_index(fields, axes, mask ? 2 : 3, index_bits);
    add_bounds(fields, axes);
    vgk_fields_text(fields, "column", axes[2].stored);
    vgk_fields_number(fields, "rotate", rotate);
    vgk_fields_number(fields, "mask", mask);
    vgk_fields_number(fields, "packed", packed);
    vgk_fields_number(fields, "slotted", mask || packed);
    vgk_fields_number(fields, "per_word", per_word);
    vgk_fields_number(fields, "slot_top", vgk_address_bits((uint64_t)per_word) - 1);
    vgk_fields_number(fields, "index_top", index_bits - 1);
    vgk_fields_number(fields, "x_bits", vgk_address_bits(width));
    vgk_fields_number(fields, "x_top", vgk_address_bits(width) - 1);
    vgk_fields_number(fields, "y_top", vgk_address_bits(height) - 1);
    vgk_fields_number(fields, "frame_top", vgk_address_bits(frames) - 1);
    vgk_fields_number(fields, "last_x", (int64_t)width - 1);
    vgk_fields_number(fields, "last_y", (int64_t)height - 1);
    vgk_fields_number(fields, "last_frame", (int64_t)frames - 1);
    vgk_fields_number(fields, "last_row", (int64_t)(frames * height) - 1);
}

/* A mask is a picture of one-bit colors whose key is 0. */
static void add_colors(struct vgk_fields *fields, const struct vgk_layout *layout,
                       const struct vgk_color_format *color) {
    bool has_alpha = vgk_color_format_has_alpha(color);
    bool keyed = !has_alpha && (layout->has_key || color->kind == VGK_COLOR_MASK);
    vgk_fields_text(fields, "color_name", color->name);
    vgk_fields_number(fields, "color_bits", color->bits);
    vgk_fields_number(fields, "color_top", color->bits - 1);
    vgk_fields_number(fields, "pixel_top", vgk_layout_pixel_bits(layout) - 1);
    vgk_fields_number(fields, "alpha_top", color->channel_shift[3] + color->channel_bits[3] - 1);
    vgk_fields_number(fields, "indexed", layout->colors);
    vgk_fields_number(fields, "has_alpha", has_alpha);
    vgk_fields_number(fields, "keyed", keyed);
    vgk_fields_number(fields, "solid", !has_alpha && !keyed);
}

static bool check_palette(const struct vgk_layout *layout, const struct vgk_memory *palette,
                          struct vgk_error *error) {
    if (palette && palette->words.width == palette->layout.color.bits && palette->words.depth &&
        vgk_address_bits(palette->words.depth) <= vgk_layout_pixel_bits(layout))
        return true;
    vgk_fail(error, "a sprite of indexes needs their palette, of up to %d colors", layout->colors);
    return vgk_hint(error, "give it with --palette FILE");
}

bool vgk_fields_sprite(struct vgk_fields *fields, const struct vgk_memory *memory,
                       const struct vgk_rom_module_desc *desc, struct vgk_error *error) {
    const struct vgk_layout *layout = &memory->layout;
    struct vgk_size frame = vgk_layout_frame(layout);
    if (layout->is_map) {
        vgk_fail(error, "a tile map has no pixels, so it cannot be a sprite");
        return vgk_hint(error, "leave out --sprite");
    }
    if (!vgk_layout_check(layout, &memory->words, error) ||
        (layout->colors && !check_palette(layout, desc->palette, error)))
        return false;
    if (desc->rotate && frame.width != frame.height) {
        vgk_fail(error, "a sprite of %dx%d pixels is not square, so it cannot rotate", frame.width,
                 frame.height);
        return vgk_hint(error, "pad or crop it to a square, or cut it with --tile");
    }
    add_geometry(fields, memory, desc->rotate);
    add_colors(fields, layout, layout->colors ? &desc->palette->layout.color : &layout->color);
    return true;
}
