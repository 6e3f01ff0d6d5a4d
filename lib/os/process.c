#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for pipe2 and addchdir_np
#include "os/cleanup.h"
#include "os/folder.h"
#include "os/pipe.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vgakit/os.h>

enum { OURS, THEIRS };
enum { CHANNEL_DESCRIPTOR = 3 };

struct streams {
    int output[2], channel[2];
};

bool vgk_os_has_program(const char *name) {
    char path[VGK_PATH_BYTES];
    return vgk_os_find_program(name, path);
}

/* These return 0 or an errno value, as the posix_spawn family does. */
static int redirect(posix_spawn_file_actions_t *actions, const struct vgk_process_desc *desc,
                    const struct streams *streams) {
    int printed = desc->read_output ? streams->output[THEIRS] : STDERR_FILENO;
    bool failed =
        posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
        posix_spawn_file_actions_addopen(actions, STDERR_FILENO,
                                         desc->log_path ? desc->log_path : "/dev/null",
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666) ||
        posix_spawn_file_actions_adddup2(actions, printed, STDOUT_FILENO) ||
        (desc->open_channel &&
         posix_spawn_file_actions_adddup2(actions, streams->channel[THEIRS], CHANNEL_DESCRIPTOR)) ||
        (desc->folder && posix_spawn_file_actions_addchdir_np(actions, desc->folder));
    return failed ? ENOMEM : 0;
}

static int spawn_listed(struct vgk_leftover *child, const struct vgk_process_desc *desc,
                        const posix_spawn_file_actions_t *actions) {
    posix_spawnattr_t attributes;
    if (posix_spawnattr_init(&attributes) != 0)
        return ENOMEM;
    sigset_t saved, ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    vgk_cleanup_hold(&saved);
    posix_spawnattr_setsigmask(&attributes, &saved);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    int cause = posix_spawnp(&child->group, desc->argv[0], actions, &attributes,
                             (char *const *)desc->argv, environ);
    if (!cause)
        vgk_cleanup_add(child);
    vgk_cleanup_release(&saved);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

static int spawn(struct vgk_leftover *child, const struct vgk_process_desc *desc,
                 struct streams *streams) {
    if ((desc->read_output && pipe2(streams->output, O_CLOEXEC) != 0) ||
        (desc->open_channel &&
         socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, streams->channel) != 0))
        return errno;
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return ENOMEM;
    int cause = redirect(&actions, desc, streams);
    if (!cause)
        cause = spawn_listed(child, desc, &actions);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool explain(int cause, const struct vgk_process_desc *desc, struct vgk_error *error) {
    errno = cause;
    if (cause != ENOENT || !desc->package)
        return vgk_fail_errno(error, desc->argv[0], "run");
    vgk_fail(error, "%s is not installed", desc->argv[0]);
    return vgk_hint(error, "install the package %s", desc->package);
}

bool vgk_process_start(struct vgk_process *process, const struct vgk_process_desc *desc,
                       struct vgk_error *error) {
    *process = (struct vgk_process){.channel = -1};
    struct streams streams = {{-1, -1}, {-1, -1}};
    struct vgk_leftover *child = calloc(1, sizeof *child);
    if (!child)
        return explain(ENOMEM, desc, error);
    int cause = spawn(child, desc, &streams);
    vgk_os_close(&streams.output[THEIRS]);
    vgk_os_close(&streams.channel[THEIRS]);
    if (cause) {
        vgk_os_close(&streams.output[OURS]);
        vgk_os_close(&streams.channel[OURS]);
        free(child);
        return explain(cause, desc, error);
    }
    process->id = child->group; // NOLINT(clang-analyzer-unix.Malloc): the clean-up list has it
    process->channel = streams.channel[OURS];
    process->output = desc->read_output ? fdopen(streams.output[OURS], "rb") : nullptr;
    if (process->output || !desc->read_output)
        return true;
    close(streams.output[OURS]);
    vgk_process_stop(process);
    return vgk_fail_memory(error);
}

int vgk_process_wait(struct vgk_process *process) {
    if (process->id <= 0)
        return -1;
    if (process->output)
        fclose(process->output);
    vgk_os_close(&process->channel);
    int status = 0;
    while (waitpid((pid_t)process->id, &status, 0) < 0 && errno == EINTR) {
    }
    sigset_t saved;
    vgk_cleanup_hold(&saved);
    struct vgk_leftover *child = vgk_cleanup_find((pid_t)process->id);
    if (child)
        vgk_cleanup_remove(child);
    vgk_cleanup_release(&saved);
    free(child);
    *process = (struct vgk_process){.channel = -1};
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int vgk_process_stop(struct vgk_process *process) {
    if (process->id > 0)
        kill(-(pid_t)process->id, SIGKILL);
    return vgk_process_wait(process);
}
