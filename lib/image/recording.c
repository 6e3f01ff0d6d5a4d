#include "base/array.h"
#include "image/gif.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <vgakit/os.h>
#include <vgakit/path.h>
#include <vgakit/png_file.h>
#include <vgakit/recording.h>

enum target_kind { LAST_PNG, EVERY_PNG, GIF };

/* The "%03d" in a path. */
struct pattern {
    int start, length, digits;
};

struct target {
    enum target_kind kind;
    char *path;
    struct pattern pattern;
    struct vgk_gif *gif;
    FILE *file; /* a GIF's, from its first frame on */
};

struct vgk_recording {
    struct vgk_outputs *outputs;
    struct target *targets;
    size_t count, capacity;
    struct vgk_image last;
    uint64_t frames;
};

struct vgk_recording *vgk_recording_new(struct vgk_outputs *outputs, struct vgk_error *error) {
    struct vgk_recording *recording = calloc(1, sizeof *recording);
    if (recording)
        recording->outputs = outputs;
    else
        vgk_fail_memory(error);
    return recording;
}

void vgk_recording_free(struct vgk_recording *recording) {
    if (!recording)
        return;
    for (size_t i = 0; i < recording->count; i++) {
        vgk_gif_free(recording->targets[i].gif);
        free(recording->targets[i].path);
    }
    vgk_image_free(&recording->last);
    free(recording->targets);
    free(recording);
}

/* Finds the last "%d", "%3d" or "%03d". Any other percent sign is part of the name. */
static struct pattern find_pattern(const char *path) {
    struct pattern found = {};
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        size_t zero = at[1] == '0';
        size_t digit = at[1 + zero] >= '1' && at[1 + zero] <= '9';
        if (at[1 + zero + digit] == 'd')
            found = (struct pattern){(int)(at - path), (int)(2 + zero + digit),
                                     digit ? at[1 + zero] - '0' : 1};
    }
    return found;
}

static bool choose_kind(struct target *target, const char *path, const char *format,
                        struct vgk_error *error) {
    target->pattern = find_pattern(path);
    if (strcasecmp(format, "png") == 0) {
        target->kind = target->pattern.length ? EVERY_PNG : LAST_PNG;
        return true;
    }
    if (strcasecmp(format, "gif") != 0) {
        vgk_fail(error, "%s: frames cannot be saved in this format", path);
        return vgk_hint(error, "write frame.png, f%%03d.png or run.gif");
    }
    if (target->pattern.length) {
        vgk_fail(error, "%s: a GIF holds all the frames, so its name takes no frame number", path);
        return vgk_hint(error, "write run.gif, or f%%03d.png for a file a frame");
    }
    target->kind = GIF;
    target->gif = vgk_gif_new(error);
    return target->gif || vgk_fail_at(error, "%s", path);
}

bool vgk_recording_add_path(struct vgk_recording *recording, const char *path, const char *format,
                            struct vgk_error *error) {
    struct target target = {};
    if (!VGK_RESERVE(recording->targets, recording->capacity, recording->count + 1, error) ||
        !choose_kind(&target, path, format ? format : vgk_path_extension(path), error))
        return false;
    if (target.kind == EVERY_PNG || vgk_outputs_claim(recording->outputs, path, error))
        target.path = vgk_format(error, "%s", path);
    if (!target.path) {
        vgk_gif_free(target.gif);
        return false;
    }
    recording->targets[recording->count++] = target;
    return true;
}

bool vgk_recording_wants_every_frame(const struct vgk_recording *recording) {
    for (size_t i = 0; i < recording->count; i++)
        if (recording->targets[i].kind != LAST_PNG)
            return true;
    return false;
}

static bool write_png(struct vgk_outputs *outputs, const char *path, const struct vgk_image *frame,
                      struct vgk_error *error) {
    FILE *file = vgk_outputs_open(outputs, path, error);
    return file && vgk_png_write(file, frame, error) && vgk_outputs_close(outputs, file, error);
}

static bool write_numbered(const struct vgk_recording *recording, const struct target *target,
                           const struct vgk_image *frame, struct vgk_error *error) {
    const struct pattern *pattern = &target->pattern;
    char *path =
        vgk_format(error, "%.*s%0*" PRIu64 "%s", pattern->start, target->path, pattern->digits,
                   recording->frames, target->path + pattern->start + pattern->length);
    bool written = path && vgk_os_make_parents(path, error) &&
                   write_png(recording->outputs, path, frame, error);
    free(path);
    return written;
}

static bool keep_last(struct vgk_recording *recording, const struct vgk_image *frame,
                      struct vgk_error *error) {
    if (!vgk_image_reserve(&recording->last, frame->width, frame->height, error))
        return false;
    memcpy(recording->last.pixels, frame->pixels,
           vgk_image_pixel_count(frame) * sizeof *frame->pixels);
    return true;
}

static bool animate(struct vgk_outputs *outputs, struct target *target,
                    const struct vgk_image *frame, double duration_s, struct vgk_error *error) {
    if (!target->file)
        target->file = vgk_outputs_open(outputs, target->path, error);
    if (!target->file || !vgk_gif_add_frame(target->gif, target->file, frame, duration_s, error))
        return false;
    /* A full disk or a closed pipe ends a long run now, and closing gives the cause. */
    return !ferror(target->file) || vgk_outputs_close(outputs, target->file, error);
}

bool vgk_recording_add_frame(struct vgk_recording *recording, const struct vgk_image *frame,
                             double duration_s, struct vgk_error *error) {
    bool wants_last = false;
    for (size_t i = 0; i < recording->count; i++) {
        struct target *target = &recording->targets[i];
        wants_last |= target->kind == LAST_PNG;
        if (target->kind == EVERY_PNG && !write_numbered(recording, target, frame, error))
            return false;
        if (target->kind == GIF && !animate(recording->outputs, target, frame, duration_s, error))
            return false;
    }
    if (wants_last && !keep_last(recording, frame, error))
        return false;
    recording->frames++;
    return true;
}

bool vgk_recording_finish(struct vgk_recording *recording, struct vgk_error *error) {
    for (size_t i = 0; i < recording->count && recording->frames > 0; i++) {
        const struct target *target = &recording->targets[i];
        if (target->kind == LAST_PNG &&
            !write_png(recording->outputs, target->path, &recording->last, error))
            return false;
        if (target->kind == GIF && !(vgk_gif_finish(target->gif, error) &&
                                     vgk_outputs_close(recording->outputs, target->file, error)))
            return false;
    }
    return true;
}
