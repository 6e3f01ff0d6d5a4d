/* Calls to the operating system. This one is POSIX: a port replaces lib/os. */
#ifndef VGAKIT_OS_H
#define VGAKIT_OS_H

#include <stdint.h>
#include <stdio.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

/* A whole file in memory, with a NUL after its last byte. Release data with free. */
struct vgk_bytes {
    char *data;
    size_t size;
};

/* Reads a file, or standard input for "-". A larger one than limit_bytes is refused. */
VGK_API bool vgk_os_read_file(const char *path, size_t limit_bytes, struct vgk_bytes *bytes,
                              struct vgk_error *error);

/* Creates the folders that lead to a file. */
VGK_API bool vgk_os_make_parents(const char *path, struct vgk_error *error);

VGK_API bool vgk_os_exists(const char *path);
VGK_API bool vgk_os_is_terminal(FILE *stream);

/* Seconds on a clock that never steps back. */
VGK_API double vgk_os_seconds(void);

/* For programs: on Ctrl-C, SIGTERM or SIGHUP, stop the child processes, remove the uncommitted
 * outputs, and end. A closed pipe and a file size limit become write errors. */
VGK_API void vgk_os_handle_signals(void);

/* Another program, started from an argument list in a process group of its own. */
struct vgk_process_desc {
    const char *const *argv; /* ends with NULL; argv[0] is looked up in PATH */
    const char *package;     /* what to install when the program is missing */
    const char *folder;      /* its working folder, or NULL for ours */
    const char *log_path;    /* takes what it prints and we do not read; NULL discards that */
    bool read_output;        /* its standard output comes to us as process.output */
    bool open_channel;       /* a two-way stream: its descriptor 3, and our process.channel */
};

struct vgk_process {
    long id;
    FILE *output;
    int channel; /* a file descriptor, or -1 */
};

VGK_API bool vgk_os_has_program(const char *name);
VGK_API bool vgk_process_start(struct vgk_process *process, const struct vgk_process_desc *desc,
                               struct vgk_error *error);

/* Both close the streams and return the exit status, or 128 plus the signal that ended it. */
VGK_API int vgk_process_wait(struct vgk_process *process);
VGK_API int vgk_process_stop(struct vgk_process *process);

VGK_END_DECLS

#endif
