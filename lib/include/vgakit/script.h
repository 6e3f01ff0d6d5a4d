/* Input scripts: one "TIME INPUT VALUE" a line, such as "4.2s sw5 1", and # comments.
 *
 * Lines may come in any order. Blanks, commas or semicolons part the fields. An input's name may be
 * in any letter case. A value is decimal, hexadecimal after 0x, or binary after 0b. */
#ifndef VGAKIT_SCRIPT_H
#define VGAKIT_SCRIPT_H

#include <stdint.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

#define VGK_SCRIPT_MAX_BYTES (16 * 1024 * 1024)

struct vgk_script_input {
    const char *name;
    uint64_t min, max;
};

struct vgk_script_event {
    uint64_t time_ps;
    size_t input; /* an index into the inputs */
    uint64_t value;
    size_t line;
};

struct vgk_script {
    struct vgk_script_event *events; /* by time, then in the file's order */
    size_t count, capacity;
};

/* Reads a file, or standard input for "-". On failure the script is empty. */
VGK_API bool vgk_script_read(const char *path, const struct vgk_script_input *inputs,
                             size_t input_count, struct vgk_script *script,
                             struct vgk_error *error);

/* The same from memory. The name is for messages. */
VGK_API bool vgk_script_parse(const char *name, const char *text, size_t size,
                              const struct vgk_script_input *inputs, size_t input_count,
                              struct vgk_script *script, struct vgk_error *error);

/* Adds an event to a zeroed or read script, after those with the same time. */
VGK_API bool vgk_script_insert(struct vgk_script *script, struct vgk_script_event event,
                               struct vgk_error *error);

VGK_API void vgk_script_free(struct vgk_script *script);

VGK_END_DECLS

#endif
