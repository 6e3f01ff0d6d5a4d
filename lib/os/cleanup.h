/* What a signal that ends the program must not leave behind. */
#ifndef VGAKIT_OS_CLEANUP_H
#define VGAKIT_OS_CLEANUP_H

#include <signal.h>
#include <sys/types.h>

/* A file or an empty folder to remove, or a process group to kill. The newest goes first. */
struct vgk_leftover {
    const char *path;
    pid_t group;
    struct vgk_leftover *previous, *next;
};

/* Between these no clean-up runs, so that making a thing and listing it are one step. */
void vgk_cleanup_hold(sigset_t *saved);
void vgk_cleanup_release(const sigset_t *saved);

/* Only while held. */
void vgk_cleanup_add(struct vgk_leftover *leftover);
void vgk_cleanup_remove(struct vgk_leftover *leftover);
struct vgk_leftover *vgk_cleanup_find(pid_t group);

#endif
