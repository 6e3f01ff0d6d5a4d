/* A shared library that is loaded when it is needed, so that it costs nothing at start-up. */
#ifndef VGAKIT_OS_LIBRARY_H
#define VGAKIT_OS_LIBRARY_H

#include <vgakit/error.h>

VGK_BEGIN_DECLS

struct vgk_os_function {
    const char *name;
    void *pointer_address; /* the address of the function pointer to set */
};

/* The library stays loaded until the program ends. The hint names the package to install. */
VGK_API bool vgk_os_load_library(const char *file_name, const char *package,
                                 const struct vgk_os_function *functions, size_t count,
                                 struct vgk_error *error);

VGK_END_DECLS

#endif
