#include <dlfcn.h>
#include <string.h>
#include <vgakit/os_library.h>

bool vgk_os_load_library(const char *file_name, const char *package,
                         const struct vgk_os_function *functions, size_t count,
                         struct vgk_error *error) {
    void *library = dlopen(file_name, RTLD_LAZY | RTLD_LOCAL);
    size_t found = 0;
    for (; library && found < count; found++) {
        void *address = dlsym(library, functions[found].name);
        if (!address)
            break;
        memcpy(functions[found].pointer_address, &address, sizeof address);
    }
    if (library && found == count)
        return true;
    vgk_fail(error, "cannot load %s", dlerror());
    return vgk_hint(error, "install %s", package);
}
