/* Pipes and their descriptors. Calls that return false leave the cause in errno. */
#ifndef VGAKIT_OS_PIPE_H
#define VGAKIT_OS_PIPE_H

#include <stddef.h>

/* A pipe's reading and writing end. Only the one at index `inherited` passes to child processes. */
bool vgk_os_make_pipe(int ends[2], int inherited);
bool vgk_os_send(int descriptor, const void *data, size_t size);

/* Waits for some bytes, and returns 0 at the end. */
size_t vgk_os_receive(int descriptor, void *data, size_t size);

/* Lets the writer run further ahead of the reader. A refusal costs speed only. */
void vgk_os_widen_pipe(int descriptor);

/* Closes a descriptor that is not -1, and makes it that. */
void vgk_os_close(int *descriptor);

#endif
