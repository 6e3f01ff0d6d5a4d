/* A new project for a board: a sprite that moves over a test card, with its clock, sync generator,
 * pin constraints, testbench, build script and Makefile. An RP2040 board gets C headers. */
#ifndef VGAKIT_PROJECT_H
#define VGAKIT_PROJECT_H

#include <vgakit/clock.h>
#include <vgakit/mode.h>

VGK_BEGIN_DECLS

#define VGK_PROJECT_MIN_SIDE 48

struct vgk_project_desc {
    const char *folder; /* empty or absent; its name names the project */
    const struct vgk_board *board;
    /* NULL gives 640x480@60, or 800x525 where only that clock passes, or 480x272 for an LCD. */
    const struct vgk_mode *mode;
    const char *sprite_path; /* a PNG, or NULL for the built-in one */
};

struct vgk_project {
    struct vgk_mode mode;
    struct vgk_clock clock;
};

/* Writes every file or none. Where it fails because the board cannot make the mode's clock, and
 * only then, project->clock.best.verdict is VGK_CLOCK_FAIL. */
VGK_API bool vgk_project_create(const struct vgk_project_desc *desc, struct vgk_project *project,
                                struct vgk_error *error);

VGK_END_DECLS

#endif
