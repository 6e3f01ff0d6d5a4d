/* Why a call failed. A call that can fail returns false or NULL and fills the caller's
 * struct vgk_error, which must not be NULL. The library never prints or exits. */
#ifndef VGAKIT_ERROR_H
#define VGAKIT_ERROR_H

#include <stdbool.h>
#include <stddef.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

#define VGK_ERROR_BYTES 1024

struct vgk_error {
    char message[VGK_ERROR_BYTES]; /* the file, the place and the cause */
    char hint[VGK_ERROR_BYTES];    /* what to do, or empty */
};

/* Sets the message and clears the hint. Like the other setters it returns false, so that a
 * caller can return it. The values may point into the error itself. */
VGK_API bool vgk_fail(struct vgk_error *error, const char *format, ...) VGK_PRINTF(2, 3);
VGK_API bool vgk_hint(struct vgk_error *error, const char *format, ...) VGK_PRINTF(2, 3);

/* Puts a place, such as "ship.mem:12", in front of the message, and keeps the hint. */
VGK_API bool vgk_fail_at(struct vgk_error *error, const char *format, ...) VGK_PRINTF(2, 3);

/* "PATH: cannot ACTION: cause", from errno, with a hint that suits the cause. */
VGK_API bool vgk_fail_errno(struct vgk_error *error, const char *path, const char *action);
VGK_API bool vgk_fail_memory(struct vgk_error *error);

/* Whether a call failed for lack of memory, which says nothing of its input. Code that would try
 * the input another way asks this first. */
VGK_API bool vgk_error_is_memory(const struct vgk_error *error);

/* "unknown KIND 'NAME'", with the nearest known names as the hint, or all of them if few. */
VGK_API bool vgk_fail_unknown(struct vgk_error *error, const char *kind, const char *name,
                              const char *const *known, size_t known_count);

VGK_END_DECLS

#endif
