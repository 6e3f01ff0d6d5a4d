/* The parts of a file name. Results point into the argument. */
#ifndef VGAKIT_PATH_H
#define VGAKIT_PATH_H

#include <stdbool.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

/* What follows the last slash. */
VGK_API const char *vgk_path_name(const char *path);

/* What follows the name's last dot, or the empty string at the path's end. */
VGK_API const char *vgk_path_extension(const char *path);

/* The extension is given without its dot, and letter case is ignored. */
VGK_API bool vgk_path_has_extension(const char *path, const char *extension);

VGK_END_DECLS

#endif
