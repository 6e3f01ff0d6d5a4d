#include "os/cleanup.h"
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vgakit/os.h>

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static struct vgk_leftover leftovers = {.previous = &leftovers, .next = &leftovers};
static atomic_flag held = ATOMIC_FLAG_INIT;

static void fill_ending_signals(sigset_t *signals) {
    sigemptyset(signals);
    for (size_t i = 0; i < VGK_COUNT(ending_signals); i++)
        sigaddset(signals, ending_signals[i]);
}

/* A spin lock, because a signal handler may not take a mutex. */
static void take_list(void) {
    while (atomic_flag_test_and_set(&held)) {
    }
}

void vgk_cleanup_hold(sigset_t *saved) {
    sigset_t signals;
    fill_ending_signals(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, saved);
    take_list();
}

void vgk_cleanup_release(const sigset_t *saved) {
    atomic_flag_clear(&held);
    pthread_sigmask(SIG_SETMASK, saved, nullptr);
}

void vgk_cleanup_add(struct vgk_leftover *leftover) {
    leftover->previous = &leftovers;
    leftover->next = leftovers.next;
    leftovers.next->previous = leftover;
    leftovers.next = leftover;
}

void vgk_cleanup_remove(struct vgk_leftover *leftover) {
    leftover->previous->next = leftover->next;
    leftover->next->previous = leftover->previous;
}

struct vgk_leftover *vgk_cleanup_find(pid_t group) {
    for (struct vgk_leftover *at = leftovers.next; at != &leftovers; at = at->next) {
        if (at->group == group)
            return at;
    }
    return nullptr;
}

static void clean_up_and_end(int number) {
    take_list();
    for (const struct vgk_leftover *at = leftovers.next; at != &leftovers; at = at->next) {
        if (at->path && unlink(at->path) != 0)
            rmdir(at->path);
        if (!at->path && kill(-at->group, SIGKILL) == 0)
            waitpid(at->group, nullptr, 0);
    }
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
    raise(number);
}

void vgk_os_handle_signals(void) {
    struct sigaction action = {.sa_handler = clean_up_and_end}, before;
    fill_ending_signals(&action.sa_mask);
    for (size_t i = 0; i < VGK_COUNT(ending_signals); i++) {
        /* nohup ignores a signal on purpose. */
        if (sigaction(ending_signals[i], nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &action, nullptr);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
