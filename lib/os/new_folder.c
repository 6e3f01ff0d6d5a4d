#include "os/new_folder.h"
#include "os/cleanup.h"
#include "os/folder.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vgakit/path.h>

struct vgk_made_folder {
    struct vgk_leftover leftover;
    struct vgk_made_folder *older;
    char path[];
};

static bool refuse_taken(const char *path, const char *entry, struct vgk_error *error) {
    vgk_fail(error, "%s: the folder is not empty: it holds '%s'", path, entry);
    return vgk_hint(error, "name a new or empty folder");
}

static bool fail_listing(const char *path, struct vgk_error *error) {
    if (errno != ENOTDIR)
        return vgk_fail_errno(error, path, "open");
    vgk_fail(error, "%s: a file has this name", path);
    return vgk_hint(error, "name a new or empty folder");
}

static bool require_empty(const char *path, struct vgk_error *error) {
    char *names = vgk_os_list_folder(path);
    if (!names)
        return fail_listing(path, error);
    bool empty = !*names || refuse_taken(path, names, error);
    free(names);
    return empty;
}

/* Makes the folder itself for an empty name, or else that subfolder. Leaves the cause in errno. */
static bool make_one(struct vgk_new_folder *folder, const char *name) {
    size_t path_bytes = strlen(folder->path) + strlen(name) + 2;
    struct vgk_made_folder *made = malloc(sizeof *made + path_bytes);
    if (!made)
        return false;
    *made = (struct vgk_made_folder){.older = folder->newest};
    made->leftover.path = made->path;
    snprintf(made->path, path_bytes, "%s%s%s", folder->path, *name ? "/" : "", name);
    sigset_t saved;
    vgk_cleanup_hold(&saved);
    int cause = mkdir(made->path, 0777) == 0 ? 0 : errno;
    if (cause) {
        free(made);
    } else {
        vgk_cleanup_add(&made->leftover);
        folder->newest = made;
    }
    vgk_cleanup_release(&saved);
    errno = cause;
    return !cause;
}

static bool make_subfolders(struct vgk_new_folder *folder, struct vgk_error *error) {
    for (const char *const *name = folder->subfolders; *name; name++)
        if (!make_one(folder, *name))
            return errno == EEXIST ? refuse_taken(folder->path, *name, error)
                                   : vgk_fail_errno(error, folder->path, "write");
    return true;
}

static bool find_name(struct vgk_new_folder *folder, struct vgk_error *error) {
    char real[VGK_PATH_BYTES];
    if (!vgk_os_real_path(folder->path, real))
        return vgk_fail_errno(error, folder->path, "open");
    snprintf(folder->name, sizeof folder->name, "%s", vgk_path_name(real));
    return true;
}

bool vgk_new_folder_make(struct vgk_new_folder *folder, struct vgk_error *error) {
    if (!make_one(folder, "") && errno != EEXIST)
        return vgk_fail_errno(error, folder->path, "create the folder");
    bool done = require_empty(folder->path, error) && find_name(folder, error) &&
                make_subfolders(folder, error);
    if (!done)
        vgk_new_folder_close(folder, false);
    return done;
}

void vgk_new_folder_close(struct vgk_new_folder *folder, bool keep) {
    sigset_t saved;
    vgk_cleanup_hold(&saved);
    for (struct vgk_made_folder *made; (made = folder->newest);) {
        if (!keep)
            rmdir(made->path);
        vgk_cleanup_remove(&made->leftover);
        folder->newest = made->older;
        free(made);
    }
    vgk_cleanup_release(&saved);
}
