/* Everything that is decided, and can be refused, before a project's first file is written. */
#ifndef VGAKIT_PROJECT_PLAN_H
#define VGAKIT_PROJECT_PLAN_H

#include <vgakit/os.h>
#include <vgakit/project.h>
#include <vgakit/rom.h>

/* Clocks from x and y to the color, as the templates have them. */
constexpr int VGK_PROJECT_LATENCY = 3;

struct vgk_plan {
    const struct vgk_board *board;
    struct vgk_project *project;
    const void *png;
    size_t png_bytes;
    struct vgk_bytes users_png; /* holds png, unless that is the built-in one */
    struct vgk_rom rom;
};

/* Release the plan whether or not this succeeds. */
bool vgk_plan_make(struct vgk_plan *plan, const struct vgk_project_desc *desc,
                   struct vgk_project *project, struct vgk_error *error);
void vgk_plan_free(struct vgk_plan *plan);

static inline bool vgk_plan_is_asic(const struct vgk_plan *plan) {
    return plan->board->toolchain == VGK_TOOLCHAIN_TINYTAPEOUT;
}

static inline bool vgk_plan_is_firmware(const struct vgk_plan *plan) {
    return plan->board->toolchain == VGK_TOOLCHAIN_PICO;
}

#endif
