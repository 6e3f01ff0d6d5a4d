/* Modes as users type them. */
#ifndef VGAKIT_MODE_TEXT_H
#define VGAKIT_MODE_TEXT_H

#include <vgakit/error.h>
#include <vgakit/mode.h>

VGK_BEGIN_DECLS

/* A name from the table, a formula such as "cvt:800x480@60", or an X11 modeline. */
VGK_API bool vgk_mode_parse(const char *text, struct vgk_mode *mode, struct vgk_error *error);

/* Generators call this: it refuses an interlaced mode by name. */
VGK_API bool vgk_mode_require_progressive(const struct vgk_mode *mode, struct vgk_error *error);

VGK_END_DECLS

#endif
