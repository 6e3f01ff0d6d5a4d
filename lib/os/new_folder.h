/* A folder that one run fills: it was empty or absent, and no other run can take it meanwhile.
 * A run that fails or is interrupted removes the folders that it made. */
#ifndef VGAKIT_OS_NEW_FOLDER_H
#define VGAKIT_OS_NEW_FOLDER_H

#include <vgakit/error.h>

/* Set the first two, and zero the rest. */
struct vgk_new_folder {
    const char *path;
    const char *const *subfolders; /* ends with nullptr; making the first one claims the folder */
    char name[256];                /* its own name, even where the path is "." */
    struct vgk_made_folder *newest;
};

/* On failure, nothing is left to close. */
bool vgk_new_folder_make(struct vgk_new_folder *folder, struct vgk_error *error);

/* Without `keep`, removes the folders that were made, where they are still empty. */
void vgk_new_folder_close(struct vgk_new_folder *folder, bool keep);

#endif
