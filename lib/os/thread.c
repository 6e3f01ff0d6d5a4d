#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "os/thread.h"
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

int vgk_os_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
#ifdef _SC_NPROCESSORS_ONLN
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (int)count;
#else
    return 2;
#endif
}

bool vgk_os_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int cause = pthread_create(thread, nullptr, run, argument);
    pthread_sigmask(SIG_SETMASK, &saved, nullptr);
    errno = cause;
    return !cause;
}
