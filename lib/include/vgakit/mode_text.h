/* Modes as users type them. */
#ifndef VGAKIT_MODE_TEXT_H
#define VGAKIT_MODE_TEXT_H

#include <vgakit/error.h>
#include <vgakit/mode.h>

VGK_BEGIN_DECLS

/* A name from the table, a formula such as "cvt:800x480@60", or an X11 modeline. A video rate,
 * as in "1080p59.94", gives the table's mode with a clock that is 1000/1001 as fast. */
VGK_API bool vgk_mode_parse(const char *text, struct vgk_mode *mode, struct vgk_error *error);

/* What else a user should know about a mode of the table, or the empty string. */
VGK_API const char *vgk_mode_note(const struct vgk_mode *mode);

#define VGK_MODE_TEXT_BYTES 128

/* The X11 modeline, with no line ending. */
VGK_API void vgk_mode_modeline(const struct vgk_mode *mode, char text[VGK_MODE_TEXT_BYTES]);

/* "dmt:0x04" or "vic:4", and the empty string for a mode that no standard numbers. */
VGK_API void vgk_mode_id(const struct vgk_mode *mode, char text[VGK_MODE_TEXT_BYTES]);

/* Text from which vgk_mode_parse gives this mode again: its name, or else its id where the name
 * is shared, or else its modeline. It holds nothing that a shell treats specially but spaces. */
VGK_API void vgk_mode_selector(const struct vgk_mode *mode, char text[VGK_MODE_TEXT_BYTES]);

/* Generators call this: it refuses an interlaced mode by name. */
VGK_API bool vgk_mode_require_progressive(const struct vgk_mode *mode, struct vgk_error *error);

VGK_END_DECLS

#endif
