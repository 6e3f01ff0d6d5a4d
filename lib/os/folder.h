/* Folders, the files of a cache, and pipes. Calls that return false leave the cause in errno. */
#ifndef VGAKIT_OS_FOLDER_H
#define VGAKIT_OS_FOLDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VGK_PATH_BYTES 4096

struct vgk_file_facts {
    bool is_folder, is_regular;
    bool is_link; /* the other facts are those of its target */
    int64_t size, changed_s, age_s;
};

bool vgk_os_facts(const char *path, struct vgk_file_facts *facts);
bool vgk_os_real_path(const char *path, char real[VGK_PATH_BYTES]);
bool vgk_os_find_program(const char *name, char path[VGK_PATH_BYTES]);

/* A folder's names in byte order, each ending with a NUL, and an empty one last. Release with free.
 */
char *vgk_os_list_folder(const char *path);

/* Removes a file, or a folder with all in it. Follows no link. */
void vgk_os_remove_tree(const char *path);
void vgk_os_touch(const char *path);

/* Makes a folder whose name's last six X are replaced. It counts as in use until the returned
 * descriptor is closed or the program ends. Returns -1 on failure. */
int vgk_os_make_scratch(char *pattern);
bool vgk_os_scratch_in_use(const char *path);

/* Closes a descriptor that is not -1, and makes it that. */
void vgk_os_close(int *descriptor);

/* Gives a file a second name, which must be free. */
bool vgk_os_link(const char *path, const char *new_path);

/* A pipe's reading and writing end. Only the one at index `inherited` passes to child processes. */
bool vgk_os_make_pipe(int ends[2], int inherited);
bool vgk_os_send(int descriptor, const void *data, size_t size);

/* Waits for some bytes, and returns 0 at the end. */
size_t vgk_os_receive(int descriptor, void *data, size_t size);

int vgk_os_processor_count(void);

#endif
