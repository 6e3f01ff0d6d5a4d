/* Holds a frame against the picture that it should be. */
#ifndef VGAKIT_COMPARE_H
#define VGAKIT_COMPARE_H

#include <vgakit/image.h>
#include <vgakit/report.h>

VGK_BEGIN_DECLS

/* Adds `picture-mismatch` to the report unless every pixel's color is the same; alpha is ignored.
 * A NULL frame, for a run with no complete picture, is a mismatch too. Returns true for a match. */
VGK_API bool vgk_compare_judge(struct vgk_report *report, const struct vgk_image *frame,
                               const struct vgk_image *expected);

/* The frame, dimmed, with the pixels that differ in red. Its size covers both pictures. */
VGK_API bool vgk_compare_draw(const struct vgk_image *frame, const struct vgk_image *expected,
                              struct vgk_image *diff, struct vgk_error *error);

VGK_END_DECLS

#endif
