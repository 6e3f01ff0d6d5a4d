/* Input scripts: one "TIME INPUT VALUE" a line, and # comments. */
#ifndef VGAKIT_SCRIPT_H
#define VGAKIT_SCRIPT_H

#include <stdint.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

struct vgk_script_input {
    const char *name;
    uint64_t min, max;
};

struct vgk_script_event {
    uint64_t time_ps;
    size_t input; /* an index into the inputs */
    uint64_t value;
};

struct vgk_script {
    struct vgk_script_event *events; /* by time, then in the file's order */
    size_t count;
};

VGK_API bool vgk_script_read(const char *path, const struct vgk_script_input *inputs,
                             size_t input_count, struct vgk_script *script,
                             struct vgk_error *error);
VGK_API void vgk_script_free(struct vgk_script *script);

VGK_END_DECLS

#endif
