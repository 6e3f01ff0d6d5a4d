/* The files that one run writes. Each is written under a temporary name, and all take their real
 * names in vgk_outputs_commit, so a run that fails leaves every old file as it was.
 *
 * "-" is standard output. A device or FIFO is written directly, and a symbolic link is followed.
 * The library's writers take a FILE and leave write errors to vgk_outputs_close. */
#ifndef VGAKIT_OUTPUT_H
#define VGAKIT_OUTPUT_H

#include <stdio.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

struct vgk_outputs;

VGK_API struct vgk_outputs *vgk_outputs_new(struct vgk_error *error);

/* Discards whatever was not committed. NULL is allowed. */
VGK_API void vgk_outputs_free(struct vgk_outputs *outputs);

/* Names an input, which no output may replace, by any of its names. */
VGK_API bool vgk_outputs_protect(struct vgk_outputs *outputs, const char *input_path,
                                 struct vgk_error *error);

/* Reserves a path before the work starts. Refuses an input, a folder, a missing folder and a path
 * that another result has. */
VGK_API bool vgk_outputs_claim(struct vgk_outputs *outputs, const char *path,
                               struct vgk_error *error);

/* Opens a path once, and claims it if it is not claimed yet. */
VGK_API FILE *vgk_outputs_open(struct vgk_outputs *outputs, const char *path,
                               struct vgk_error *error);
VGK_API bool vgk_outputs_close(struct vgk_outputs *outputs, FILE *file, struct vgk_error *error);

/* Closes what is still open, then gives every written file its name. */
VGK_API bool vgk_outputs_commit(struct vgk_outputs *outputs, struct vgk_error *error);

VGK_END_DECLS

#endif
