#include "image/gif.h"
#include "image/gif_frame.h"
#include "image/gif_stream.h"
#include <stdlib.h>
#include <string.h>

/* Delays count hundredths of a second, and browsers take one below 2 for 10. */
constexpr int MIN_DELAY_CS = 2;
constexpr double MAX_FRAME_S = VGK_GIF_MAX_DELAY_CS / 100.0;

/* These are never merged or left out, so that a viewer can step through a short run. */
constexpr int KEPT_FRAMES = 8;

struct vgk_gif {
    struct vgk_gif_stream stream;
    struct vgk_image shown;     /* the last frame that was encoded */
    struct vgk_image waiting;   /* the frame whose delay is not known yet */
    struct vgk_image stretched; /* the incoming frame, where its size differs */
    struct vgk_gif_frame indexed;
    uint64_t frames_taken;
    double taken_s;
    int64_t encoded_cs;
};

struct vgk_gif *vgk_gif_new(struct vgk_error *error) {
    struct vgk_gif *gif = calloc(1, sizeof *gif);
    if (!gif)
        vgk_fail_memory(error);
    return gif;
}

void vgk_gif_free(struct vgk_gif *gif) {
    if (!gif)
        return;
    vgk_gif_stream_abandon(&gif->stream);
    vgk_image_free(&gif->shown);
    vgk_image_free(&gif->waiting);
    vgk_image_free(&gif->stretched);
    free(gif->indexed.indexes);
    free(gif);
}

static bool start(struct vgk_gif *gif, FILE *file, const struct vgk_image *frame,
                  struct vgk_error *error) {
    if (!vgk_image_reserve(&gif->shown, frame->width, frame->height, error) ||
        !vgk_image_reserve(&gif->waiting, frame->width, frame->height, error))
        return false;
    free(gif->indexed.indexes);
    gif->indexed.indexes = malloc(vgk_image_pixel_count(frame));
    if (!gif->indexed.indexes)
        return vgk_fail_memory(error);
    return vgk_gif_stream_start(&gif->stream, file, frame->width, frame->height, error);
}

static bool stretch(struct vgk_gif *gif, const struct vgk_image *frame, struct vgk_error *error) {
    int64_t width = gif->waiting.width, height = gif->waiting.height;
    if (!vgk_image_reserve(&gif->stretched, (int)width, (int)height, error))
        return false;
    vgk_argb *pixel = gif->stretched.pixels;
    for (int64_t y = 0; y < height; y++) {
        const vgk_argb *row = frame->pixels + y * frame->height / height * frame->width;
        for (int64_t x = 0; x < width; x++)
            *pixel++ = row[x * frame->width / width];
    }
    return true;
}

/* How far the animation is behind the run. */
static int64_t due_cs(const struct vgk_gif *gif) {
    return (int64_t)(gif->taken_s * 100 + 0.5) - gif->encoded_cs;
}

static bool encode_waiting(struct vgk_gif *gif, struct vgk_error *error) {
    if (!vgk_gif_frame_index(&gif->indexed, &gif->waiting, gif->encoded_cs ? &gif->shown : nullptr,
                             error))
        return false;
    do {
        int64_t delay_cs = due_cs(gif) > VGK_GIF_MAX_DELAY_CS ? VGK_GIF_MAX_DELAY_CS : due_cs(gif);
        delay_cs = delay_cs < MIN_DELAY_CS ? MIN_DELAY_CS : delay_cs;
        if (!vgk_gif_stream_add(&gif->stream, &gif->indexed, (int)delay_cs, error))
            return false;
        gif->encoded_cs += delay_cs;
    } while (due_cs(gif) > 0);
    struct vgk_image spare = gif->shown;
    gif->shown = gif->waiting;
    gif->waiting = spare;
    return true;
}

bool vgk_gif_add_frame(struct vgk_gif *gif, FILE *file, const struct vgk_image *frame,
                       double duration_s, struct vgk_error *error) {
    if (!gif->stream.encoder && !start(gif, file, frame, error))
        return false;
    if (frame->width != gif->waiting.width || frame->height != gif->waiting.height) {
        if (!stretch(gif, frame, error))
            return false;
        frame = &gif->stretched;
    }
    size_t bytes = vgk_image_pixel_count(frame) * sizeof *frame->pixels;
    bool early = gif->frames_taken < KEPT_FRAMES;
    if (early || memcmp(gif->waiting.pixels, frame->pixels, bytes) != 0) {
        bool kept = gif->frames_taken > 0 && (early || due_cs(gif) > 0);
        if (kept && !encode_waiting(gif, error))
            return false;
        memcpy(gif->waiting.pixels, frame->pixels, bytes);
    }
    gif->frames_taken++;
    /* One frame of a wrongly scaled waveform may last for ages, or for no number at all. */
    if (duration_s > 0)
        gif->taken_s += duration_s < MAX_FRAME_S ? duration_s : MAX_FRAME_S;
    return true;
}

bool vgk_gif_finish(struct vgk_gif *gif, struct vgk_error *error) {
    if (!encode_waiting(gif, error))
        return false;
    vgk_gif_stream_finish(&gif->stream);
    return true;
}
