/* Helper threads. */
#ifndef VGAKIT_OS_THREAD_H
#define VGAKIT_OS_THREAD_H

#include <pthread.h>

/* The cores that this process may run on. */
int vgk_os_core_count(void);

/* The thread takes no signals, so the program's handlers run where they did before. False
 * leaves the cause in errno. */
bool vgk_os_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
