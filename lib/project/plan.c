#include "project/plan.h"
#include "timing/figure.h"
#include <stdlib.h>
#include <vgakit/mode_text.h>
#include <vgakit/png_file.h>
#include <vgakit/rom_cost.h>

static const unsigned char sprite_png[] = {
#embed "templates/sprite.png"
};

/* The clock, totals and picture of Sipeed's example for its 4.3-inch panel, with usual pulses. */
#define LCD_MODELINE "9 480 530 534 560 272 292 294 297 -hsync -vsync"

/* Scanvideo's pixel: a bit for each GPIO. GPIO 5 carries no color, and stands for "opaque". */
#define PICO_COLOR "bgar5515"

enum {
    SPRITE_MARGIN_PX = 3, /* the frame on both sides, and one pixel to move in */
    MAX_LOGIC_SPRITE_PIXELS = 64 * 64,
    MAX_FIRMWARE_SPRITE_PIXELS = 640 * 480,
};

static bool require_pins(const struct vgk_board *board, struct vgk_error *error) {
    if (board->video != VGK_VIDEO_DIGITAL)
        return true;
    vgk_fail(error,
             "%s has only digital video, which needs a TMDS encoder and serializers, and no VGA or "
             "parallel RGB pins",
             board->name);
    return vgk_hint(error, "'vgakit clock --board %s' and 'vgakit sync' give the timing for one",
                    board->name);
}

/* A divided clock would need constraints of its own in a vendor's tools, so those use the PLL. */
static bool plan_clock(const struct vgk_board *board, struct vgk_project *project,
                       struct vgk_error *error) {
    uint64_t target_hz = project->mode.pixel_clock_hz;
    const struct vgk_clock_desc desc = {
        .board = board,
        .request = {.family = board->pll,
                    .input_hz = board->oscillator_hz ? 0 : target_hz,
                    .target_hz = target_hz},
        .family_given = board->toolchain != VGK_TOOLCHAIN_ICESTORM,
    };
    return vgk_clock_plan(&desc, &project->clock, error);
}

static bool plan_default_mode(const struct vgk_board *board, struct vgk_project *project,
                              struct vgk_error *error) {
    const char *usual = board->video == VGK_VIDEO_LCD ? LCD_MODELINE : "640x480@60";
    if (!vgk_mode_parse(usual, &project->mode, error) || !plan_clock(board, project, error))
        return false;
    return project->clock.best.verdict == VGK_CLOCK_PASS ||
           (vgk_mode_parse("800x525", &project->mode, error) && plan_clock(board, project, error));
}

static bool require_room(const struct vgk_mode *mode, struct vgk_error *error) {
    if (mode->h.active >= VGK_PROJECT_MIN_SIDE && mode->v.active >= VGK_PROJECT_MIN_SIDE)
        return true;
    vgk_fail(error, "%s is too small for the test card", mode->name);
    return vgk_hint(error, "choose a mode of at least %dx%d", VGK_PROJECT_MIN_SIDE,
                    VGK_PROJECT_MIN_SIDE);
}

static bool require_reach(const struct vgk_board *board, const struct vgk_project *project,
                          struct vgk_error *error) {
    if (project->clock.best.verdict != VGK_CLOCK_FAIL)
        return true;
    vgk_fail(error, "%s needs %s MHz, and the nearest that %s makes is %s MHz", project->mode.name,
             vgk_figure_mhz(project->mode.pixel_clock_hz).text, board->name,
             vgk_figure_mhz(project->clock.best.actual_hz).text);
    return vgk_hint(error, "'vgakit clock --board %s' lists the modes within reach", board->name);
}

static bool plan_mode(const struct vgk_project_desc *desc, struct vgk_project *project,
                      struct vgk_error *error) {
    if (!desc->mode)
        return plan_default_mode(desc->board, project, error);
    project->mode = *desc->mode;
    return vgk_mode_require_progressive(desc->mode, error) && require_room(desc->mode, error) &&
           plan_clock(desc->board, project, error) && require_reach(desc->board, project, error);
}

static bool require_size(const struct vgk_plan *plan, const struct vgk_image *image,
                         struct vgk_error *error) {
    const struct vgk_mode *mode = &plan->project->mode;
    int width = mode->h.active - SPRITE_MARGIN_PX, height = mode->v.active - SPRITE_MARGIN_PX;
    if (image->width > width || image->height > height) {
        vgk_fail(error, "%dx%d pixels have no room to move in %s", image->width, image->height,
                 mode->name);
        return vgk_hint(error, "shrink it to fit %dx%d", width, height);
    }
    size_t most = vgk_plan_is_asic(plan) ? MAX_LOGIC_SPRITE_PIXELS : MAX_FIRMWARE_SPRITE_PIXELS;
    if (plan->board->ram != VGK_RAM_NONE || vgk_image_pixel_count(image) <= most)
        return true;
    vgk_fail(error, "%dx%d pixels are too many for %s", image->width, image->height,
             plan->board->name);
    return vgk_hint(error, "shrink it to %zu pixels or fewer", most);
}

static bool require_fit(const struct vgk_plan *plan, struct vgk_error *error) {
    const struct vgk_board *board = plan->board;
    struct vgk_rom_fit fit = vgk_rom_fit(board, &plan->rom, 1);
    if (fit.fits || board->ram == VGK_RAM_NONE)
        return true;
    vgk_fail(error, "its ROM takes %.0f blocks of RAM, and %s has %d", fit.blocks, board->name,
             board->ram_count);
    return vgk_hint(error, "give a smaller picture; 'vgakit rom --board %s' says what would fit",
                    board->name);
}

static bool convert_sprite(struct vgk_plan *plan, struct vgk_error *error) {
    const struct vgk_board *board = plan->board;
    char color[16];
    snprintf(color, sizeof color, "rgb%d%d%d", board->red_bits, board->green_bits,
             board->blue_bits);
    struct vgk_rom_desc desc = {};
    struct vgk_picture picture = {.name = "the sprite"};
    bool done = vgk_color_format_parse(vgk_plan_is_firmware(plan) ? PICO_COLOR : color, &desc.color,
                                       error) &&
                vgk_png_decode(plan->png, plan->png_bytes, &picture.image, nullptr, error) &&
                require_size(plan, &picture.image, error) &&
                vgk_rom_convert(&picture, 1, &desc, &plan->rom, error) && require_fit(plan, error);
    vgk_image_free(&picture.image);
    return done;
}

static bool plan_sprite(struct vgk_plan *plan, const char *path, struct vgk_error *error) {
    if (path && !vgk_os_read_file(path, VGK_PNG_MAX_BYTES, &plan->users_png, error))
        return false;
    plan->png = path ? plan->users_png.data : (const char *)sprite_png;
    plan->png_bytes = path ? plan->users_png.size : sizeof sprite_png;
    return convert_sprite(plan, error) || vgk_fail_at(error, "%s", path ? path : "art/sprite.png");
}

bool vgk_plan_make(struct vgk_plan *plan, const struct vgk_project_desc *desc,
                   struct vgk_project *project, struct vgk_error *error) {
    *plan = (struct vgk_plan){.board = desc->board, .project = project};
    *project = (struct vgk_project){};
    return require_pins(desc->board, error) && plan_mode(desc, project, error) &&
           plan_sprite(plan, desc->sprite_path, error);
}

void vgk_plan_free(struct vgk_plan *plan) {
    free(plan->users_png.data);
    vgk_rom_free(&plan->rom);
}
