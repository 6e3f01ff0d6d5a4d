#include "os/target.h"
#include "base/array.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vgakit/path.h>

enum { MAX_LINKS = 40 };

int vgk_identity_compare(const void *a, const void *b) {
    const struct vgk_identity *first = a, *second = b;
    if (first->inode != second->inode)
        return first->inode < second->inode ? -1 : 1;
    if (first->device != second->device)
        return first->device < second->device ? -1 : 1;
    return strcmp(first->name, second->name);
}

/* Such as /dev/stdout leads to. The shell opened that file, maybe to append: never replace it. */
static bool names_a_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/self/fd/", 14) == 0;
}

/* By hand, because realpath fails on a link whose file does not exist yet. */
static bool follow_links(struct vgk_target *target, struct vgk_error *error) {
    for (int hops = 0; hops < MAX_LINKS && !names_a_descriptor(target->path); hops++) {
        char link[PATH_MAX];
        ssize_t size = readlink(target->path, link, sizeof link);
        if (size <= 0)
            break;
        int kept = link[0] == '/' ? 0 : (int)(vgk_path_name(target->path) - target->path);
        char *next = vgk_format(error, "%.*s%.*s", kept, target->path, (int)size, link);
        if (!next)
            return false;
        free(target->path);
        target->path = next;
    }
    return true;
}

static bool identify_new_file(const char *path, struct vgk_target *target,
                              struct vgk_error *error) {
    const char *name = vgk_path_name(target->path);
    char *folder = vgk_format(error, "%.*s.", (int)(name - target->path), target->path);
    if (!folder)
        return false;
    struct stat facts;
    bool found = *name && stat(folder, &facts) == 0 && access(folder, W_OK) == 0;
    if (found)
        target->identity = (struct vgk_identity){facts.st_dev, facts.st_ino, name};
    else
        vgk_fail_errno(error, path, "write");
    free(folder);
    return found;
}

bool vgk_target_find(const char *path, struct vgk_target *target, struct vgk_error *error) {
    *target = (struct vgk_target){.path = vgk_format(error, "%s", path), .identity.name = ""};
    bool standard = strcmp(path, "-") == 0;
    if (!target->path || (!standard && !follow_links(target, error)))
        return false;
    struct stat facts;
    if ((standard ? fstat(STDOUT_FILENO, &facts) : stat(target->path, &facts)) != 0)
        return errno == ENOENT ? identify_new_file(path, target, error)
                               : vgk_fail_errno(error, path, "write");
    target->identity = (struct vgk_identity){facts.st_dev, facts.st_ino, ""};
    target->exists = true;
    target->direct = standard || !S_ISREG(facts.st_mode) || names_a_descriptor(target->path);
    target->mode = facts.st_mode;
    errno = EISDIR;
    if (S_ISDIR(facts.st_mode) || (!standard && access(target->path, W_OK) != 0))
        return vgk_fail_errno(error, path, "write");
    return true;
}
