#include <stdio.h>
#include <vgakit/rom_cost.h>

/* Yosys weighs a block against the multiplexers that join blocks: a bit of one input counts 1. */
constexpr int SMALL_BLOCK_BITS = 4096;
constexpr int SMALL_BLOCK_WEIGHT = 128;
constexpr int LARGE_BLOCK_BITS = 18432;
constexpr int LARGE_BLOCK_WEIGHT = 256;

struct choice {
    uint64_t blocks, weight;
};

static uint64_t pieces(uint64_t whole, uint64_t piece) {
    return (whole + piece - 1) / piece;
}

/* The memory is cut into slices of a shape's depth, whose bits share blocks side by side. */
static struct choice best_shape(const struct vgk_block_ram *ram, size_t depth, int width) {
    uint64_t block_weight =
        ram->bits <= SMALL_BLOCK_BITS
            ? SMALL_BLOCK_WEIGHT
            : LARGE_BLOCK_WEIGHT * pieces(ram->bits, LARGE_BLOCK_BITS) + (ram->half ? 2 : 1);
    struct choice best = {0, UINT64_MAX};
    for (int i = 0; i < ram->shape_count; i++) {
        uint64_t columns = pieces(depth, ram->shapes[i].depth) * (uint64_t)width;
        uint64_t blocks = pieces(columns, ram->shapes[i].width);
        uint64_t weight = blocks * block_weight + columns;
        if (weight < best.weight)
            best = (struct choice){blocks, weight};
    }
    return best;
}

double vgk_memory_blocks(enum vgk_ram_kind kind, size_t depth, int width) {
    const struct vgk_block_ram *ram = vgk_block_ram(kind);
    struct choice whole = best_shape(ram, depth, width);
    struct choice halves = best_shape(vgk_block_ram(ram->half), depth, width);
    return halves.weight < whole.weight ? (double)halves.blocks / 2 : (double)whole.blocks;
}

double vgk_rom_blocks(enum vgk_ram_kind kind, const struct vgk_rom *rom) {
    return vgk_memory_blocks(kind, rom->pixels.words.depth, rom->pixels.words.width) +
           vgk_memory_blocks(kind, rom->map.words.depth, rom->map.words.width);
}

struct search {
    const struct vgk_board *board;
    const struct vgk_rom *roms;
    size_t count;
    struct vgk_rom_fit fit;
};

/* A change to every picture. What is 0 stays as it is. */
struct change {
    int pixel_bits;
    struct vgk_size size;
};

static double blocks_after(const struct search *search, struct change change) {
    double blocks = 0;
    for (size_t i = 0; i < search->count; i++) {
        struct vgk_rom rom = search->roms[i];
        struct vgk_layout *layout = &rom.pixels.layout;
        if (change.size.width)
            layout->size = change.size;
        if (change.pixel_bits) {
            layout->colors = 0;
            layout->color.bits = change.pixel_bits;
        }
        if (layout->color.kind == VGK_COLOR_MASK)
            rom.pixels.words.width = vgk_layout_frame(layout).width;
        else if (!layout->packed)
            rom.pixels.words.width = vgk_layout_pixel_bits(layout);
        rom.pixels.words.depth = vgk_layout_depth(layout, rom.pixels.words.width);
        blocks += vgk_rom_blocks(search->board->ram, &rom);
    }
    return blocks;
}

/* Returns the option's text, to be filled in, where the change makes the ROMs fit. */
static char *try_change(struct search *search, struct change change) {
    double blocks = blocks_after(search, change);
    if (blocks > search->board->ram_count)
        return nullptr;
    struct vgk_rom_option *option = &search->fit.options[search->fit.option_count++];
    option->blocks = blocks;
    return option->text;
}

constexpr size_t TEXT_BYTES = sizeof((struct vgk_rom_option){}.text);

static void try_fewer_colors(struct search *search) {
    static const struct {
        const char *name;
        int bits;
    } formats[] = {{"rgb444", 12}, {"rgb333", 9}, {"rgb332", 8}, {"rgb222", 6}};
    char *text = nullptr;
    for (int bits = 8; bits >= 1 && !text; bits--)
        if ((text = try_change(search, (struct change){.pixel_bits = bits})))
            snprintf(text, TEXT_BYTES, "--colors %d", 1 << bits);
    text = nullptr;
    for (size_t i = 0; i < VGK_COUNT(formats) && !text && !search->roms->palette.words.depth; i++)
        if ((text = try_change(search, (struct change){.pixel_bits = formats[i].bits})))
            snprintf(text, TEXT_BYTES, "--color %s", formats[i].name);
}

/* Sizes of the same proportions, each a little smaller than the last. With pixel_bits it is the
 * option that changes both. */
static void try_smaller(struct search *search, int pixel_bits) {
    struct vgk_size whole = search->roms->pixels.layout.size;
    for (int width = whole.width - 1; width >= 1; width--) {
        if (width > 64 && width % 8 != 0)
            continue;
        int height = (int)(((int64_t)whole.height * width + whole.width / 2) / whole.width);
        struct change change = {pixel_bits, {width, height > 0 ? height : 1}};
        char *text = try_change(search, change);
        if (text) {
            snprintf(text, TEXT_BYTES, pixel_bits ? "--resize %dx%d --colors %d" : "--resize %dx%d",
                     change.size.width, change.size.height, 1 << pixel_bits);
            return;
        }
    }
}

struct vgk_rom_fit vgk_rom_fit(const struct vgk_board *board, const struct vgk_rom *roms,
                               size_t count) {
    struct search search = {.board = board, .roms = roms, .count = count};
    bool all_pictures = true, one_size = true;
    for (size_t i = 0; i < count; i++) {
        const struct vgk_layout *layout = &roms[i].pixels.layout;
        search.fit.blocks += vgk_rom_blocks(board->ram, &roms[i]);
        all_pictures &= roms[i].from_picture;
        one_size &= !layout->tile.width && layout->size.width == roms->pixels.layout.size.width &&
                    layout->size.height == roms->pixels.layout.size.height;
    }
    search.fit.fits = board->ram != VGK_RAM_NONE && search.fit.blocks <= board->ram_count;
    if (search.fit.fits || board->ram == VGK_RAM_NONE || !all_pictures)
        return search.fit;
    const struct vgk_layout *layout = &roms->pixels.layout;
    if (layout->color.kind != VGK_COLOR_MASK)
        try_fewer_colors(&search);
    bool sixteen_fit = blocks_after(&search, (struct change){.pixel_bits = 4}) <= board->ram_count;
    if (one_size)
        try_smaller(&search, 0);
    if (one_size && vgk_layout_pixel_bits(layout) > 4 && !sixteen_fit)
        try_smaller(&search, 4);
    return search.fit;
}
