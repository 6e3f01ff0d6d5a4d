/* A second thread that does one job at a time while its owner goes on. */
#ifndef VGAKIT_OS_BACKGROUND_H
#define VGAKIT_OS_BACKGROUND_H

#include <vgakit/error.h>

struct vgk_background;

struct vgk_background *vgk_background_new(void (*job)(void *user), void *user,
                                          struct vgk_error *error);

/* What the job uses is the job's from vgk_background_start until vgk_background_wait returns. */
void vgk_background_start(struct vgk_background *background);
void vgk_background_wait(struct vgk_background *background);

/* Lets a started job end first. nullptr is allowed. */
void vgk_background_free(struct vgk_background *background);

#endif
