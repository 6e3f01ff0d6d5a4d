/* Folders, and the files of a cache. Calls that return false leave the cause in errno. */
#ifndef VGAKIT_OS_FOLDER_H
#define VGAKIT_OS_FOLDER_H

#include <stddef.h>
#include <stdint.h>

constexpr int VGK_PATH_BYTES = 4096;

struct vgk_file_facts {
    bool is_folder, is_regular;
    bool is_link; /* the other facts are those of its target */
    int64_t size, changed_s, age_s;
};

bool vgk_os_facts(const char *path, struct vgk_file_facts *facts);
bool vgk_os_real_path(const char *path, char real[VGK_PATH_BYTES]);
bool vgk_os_find_program(const char *name, char path[VGK_PATH_BYTES]);

/* A folder's names in byte order, each ending with a NUL, and an empty one last. The caller frees
 * them. nullptr leaves the cause in errno. */
char *vgk_os_list_folder(const char *path);

/* Removes a file, or a folder with all in it. Follows no link. */
void vgk_os_remove_tree(const char *path);
void vgk_os_touch(const char *path);

/* Makes a folder whose name's last six X are replaced. It counts as in use until the returned
 * descriptor is closed or the program ends. Returns -1 on failure. */
int vgk_os_make_scratch(char *pattern);
bool vgk_os_scratch_in_use(const char *path);

/* Gives a file a second name, which must be free. */
bool vgk_os_link(const char *path, const char *new_path);

#endif
