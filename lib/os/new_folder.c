#include "os/new_folder.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vgakit/path.h>

static bool refuse_taken(const char *path, const char *entry, struct vgk_error *error) {
    vgk_fail(error, "%s: the folder is not empty: it holds '%s'", path, entry);
    return vgk_hint(error, "name a new or empty folder");
}

static bool require_empty(DIR *listing, const char *path, struct vgk_error *error) {
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return refuse_taken(path, entry->d_name, error);
    return true;
}

static bool make_subfolders(struct vgk_new_folder *folder, DIR *listing, struct vgk_error *error) {
    for (const char *name; (name = folder->subfolders[folder->subfolders_made]);) {
        if (mkdirat(dirfd(listing), name, 0777) != 0)
            return errno == EEXIST ? refuse_taken(folder->path, name, error)
                                   : vgk_fail_errno(error, folder->path, "write");
        folder->subfolders_made++;
    }
    return true;
}

static bool find_name(struct vgk_new_folder *folder, struct vgk_error *error) {
    char real[PATH_MAX];
    if (!realpath(folder->path, real))
        return vgk_fail_errno(error, folder->path, "open");
    snprintf(folder->name, sizeof folder->name, "%s", vgk_path_name(real));
    return true;
}

static bool fail_opening(const char *path, struct vgk_error *error) {
    if (errno != ENOTDIR)
        return vgk_fail_errno(error, path, "open");
    vgk_fail(error, "%s: a file has this name", path);
    return vgk_hint(error, "name a new or empty folder");
}

bool vgk_new_folder_make(struct vgk_new_folder *folder, struct vgk_error *error) {
    folder->made = mkdir(folder->path, 0777) == 0;
    if (!folder->made && errno != EEXIST)
        return vgk_fail_errno(error, folder->path, "create the folder");
    DIR *listing = opendir(folder->path);
    bool done = listing ? require_empty(listing, folder->path, error) && find_name(folder, error) &&
                              make_subfolders(folder, listing, error)
                        : fail_opening(folder->path, error);
    if (listing)
        closedir(listing);
    if (!done)
        vgk_new_folder_abandon(folder);
    return done;
}

void vgk_new_folder_abandon(const struct vgk_new_folder *folder) {
    int descriptor = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        for (size_t i = folder->subfolders_made; i-- > 0;)
            unlinkat(descriptor, folder->subfolders[i], AT_REMOVEDIR);
        close(descriptor);
    }
    if (folder->made)
        rmdir(folder->path);
}
