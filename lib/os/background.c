#include "os/background.h"
#include "os/thread.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum state { IDLE, BUSY, ENDED };

struct vgk_background {
    void (*job)(void *user);
    void *user;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    enum state state;
};

static void enter(struct vgk_background *background, enum state state) {
    pthread_mutex_lock(&background->lock);
    background->state = state;
    pthread_mutex_unlock(&background->lock);
    pthread_cond_broadcast(&background->changed);
}

static enum state state_after(struct vgk_background *background, enum state passing) {
    pthread_mutex_lock(&background->lock);
    while (background->state == passing)
        pthread_cond_wait(&background->changed, &background->lock);
    enum state state = background->state;
    pthread_mutex_unlock(&background->lock);
    return state;
}

static void *serve(void *argument) {
    struct vgk_background *background = argument;
    while (state_after(background, IDLE) == BUSY) {
        background->job(background->user);
        enter(background, IDLE);
    }
    return nullptr;
}

struct vgk_background *vgk_background_new(void (*job)(void *user), void *user,
                                          struct vgk_error *error) {
    struct vgk_background *background = malloc(sizeof *background);
    if (!background) {
        vgk_fail_memory(error);
        return nullptr;
    }
    *background = (struct vgk_background){.job = job,
                                          .user = user,
                                          .lock = PTHREAD_MUTEX_INITIALIZER,
                                          .changed = PTHREAD_COND_INITIALIZER};
    if (vgk_os_start_thread(&background->thread, serve, background))
        return background;
    vgk_fail(error, "cannot start a thread: %s", strerror(errno));
    free(background);
    return nullptr;
}

void vgk_background_start(struct vgk_background *background) {
    enter(background, BUSY);
}

void vgk_background_wait(struct vgk_background *background) {
    state_after(background, BUSY);
}

void vgk_background_free(struct vgk_background *background) {
    if (!background)
        return;
    vgk_background_wait(background);
    enter(background, ENDED);
    pthread_join(background->thread, nullptr);
    pthread_cond_destroy(&background->changed);
    pthread_mutex_destroy(&background->lock);
    free(background);
}
