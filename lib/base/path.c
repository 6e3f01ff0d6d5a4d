#include <string.h>
#include <strings.h>
#include <vgakit/path.h>

const char *vgk_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *vgk_path_extension(const char *path) {
    const char *dot = strrchr(vgk_path_name(path), '.');
    return dot ? dot + 1 : path + strlen(path);
}

bool vgk_path_has_extension(const char *path, const char *extension) {
    return strcasecmp(vgk_path_extension(path), extension) == 0;
}
