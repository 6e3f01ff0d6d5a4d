#include "image/gif_stream.h"
#include <gif_lib.h>

constexpr int BITS_A_CHANNEL = 8;

static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int count) {
    const struct vgk_gif_stream *stream = encoder->UserData;
    if (stream->file)
        fwrite(bytes, 1, (size_t)count, stream->file);
    return count;
}

static bool put_endless_loop(GifFileType *encoder) {
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType endless[] = {1, 0, 0};
    return EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(encoder, sizeof application - 1, application) &&
           EGifPutExtensionBlock(encoder, sizeof endless, endless) &&
           EGifPutExtensionTrailer(encoder);
}

bool vgk_gif_stream_start(struct vgk_gif_stream *stream, FILE *file, int width, int height,
                          struct vgk_error *error) {
    stream->file = file;
    stream->encoder = EGifOpen(stream, write_bytes, nullptr);
    if (!stream->encoder)
        return vgk_fail_memory(error);
    EGifSetGifVersion(stream->encoder, true);
    return (EGifPutScreenDesc(stream->encoder, width, height, BITS_A_CHANNEL, 0, nullptr) &&
            put_endless_loop(stream->encoder)) ||
           vgk_fail_memory(error);
}

static bool put_control(GifFileType *encoder, const struct vgk_gif_frame *frame, int delay_cs) {
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = delay_cs,
        .TransparentColor = frame->partial ? VGK_GIF_UNCHANGED : NO_TRANSPARENT_COLOR,
    };
    GifByteType bytes[sizeof control];
    int count = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(encoder, GRAPHICS_EXT_FUNC_CODE, count, bytes);
}

static bool put_window_and_palette(GifFileType *encoder, const struct vgk_gif_frame *frame) {
    GifColorType colors[VGK_PALETTE_MAX_COLORS] = {};
    for (int i = 0; i < frame->palette.count; i++) {
        vgk_argb color = frame->palette.colors[i];
        colors[i] = (GifColorType){color >> 16 & 255, color >> 8 & 255, color & 255};
    }
    int bits = GifBitSize(frame->palette.count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    const struct vgk_gif_window *window = &frame->window;
    return EGifPutImageDesc(encoder, window->left, window->top, window->right - window->left,
                            window->bottom - window->top, false, &map);
}

static bool put_indexes(GifFileType *encoder, const struct vgk_gif_frame *frame) {
    const struct vgk_gif_window *window = &frame->window;
    for (int y = window->top; y < window->bottom; y++) {
        uint8_t *row = frame->indexes + (size_t)y * (size_t)encoder->SWidth;
        if (!EGifPutLine(encoder, row + window->left, window->right - window->left))
            return false;
    }
    return true;
}

bool vgk_gif_stream_add(struct vgk_gif_stream *stream, const struct vgk_gif_frame *frame,
                        int delay_cs, struct vgk_error *error) {
    return (put_control(stream->encoder, frame, delay_cs) &&
            put_window_and_palette(stream->encoder, frame) &&
            put_indexes(stream->encoder, frame)) ||
           vgk_fail_memory(error);
}

void vgk_gif_stream_finish(struct vgk_gif_stream *stream) {
    if (stream->encoder)
        EGifCloseFile(stream->encoder, nullptr);
    stream->encoder = nullptr;
}

void vgk_gif_stream_abandon(struct vgk_gif_stream *stream) {
    stream->file = nullptr;
    vgk_gif_stream_finish(stream);
}
