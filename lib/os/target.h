/* Where an output path really leads. */
#ifndef VGAKIT_OS_TARGET_H
#define VGAKIT_OS_TARGET_H

#include <sys/stat.h>
#include <vgakit/error.h>

/* Equal for two paths to one thing: a file's inode, or its folder's inode and its name. */
struct vgk_identity {
    dev_t device;
    ino_t inode;
    const char *name;
};

struct vgk_target {
    char *path; /* after symbolic links; the caller frees it, also after a failure */
    struct vgk_identity identity;
    bool exists;
    bool direct; /* a stream, which is written in place */
    mode_t mode;
};

bool vgk_target_find(const char *path, struct vgk_target *target, struct vgk_error *error);

/* For tsearch. */
int vgk_identity_compare(const void *a, const void *b);

#endif
