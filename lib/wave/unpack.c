#include "wave/layers.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef VGK_HAVE_XZ
#include <lzma.h>
#endif
#ifdef VGK_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

/* Waveforms shrink 5 to 200 times. A file that grows far more is no waveform. */
enum { MAX_RATIO = 2000, FREE_BYTES = 64 << 20, MAX_WINDOW_BITS = 28 };

enum step { STEP_FAILED, STEP_NO_MEMORY, STEP_MORE, STEP_MEMBER_END };

struct unpacker {
    struct vgk_stream stream;
    const struct codec *codec;
    uint64_t packed_bytes, unpacked_bytes;
    bool started, within_member;
    union {
        z_stream gzip;
#ifdef VGK_HAVE_XZ
        lzma_stream xz;
#endif
#ifdef VGK_HAVE_ZSTD
        ZSTD_DStream *zstd;
#endif
    };
};

struct transfer {
    const char *from;
    char *to;
    size_t from_left, to_left;
};

/* A file is a row of members, each packed on its own. */
struct codec {
    const char *name;
    bool (*start_member)(struct unpacker *unpacker);
    enum step (*step)(struct unpacker *unpacker, struct transfer *transfer);
    void (*release)(struct unpacker *unpacker);
};

static bool start_gzip(struct unpacker *unpacker) {
    enum { WITH_GZIP_HEADER = 16 };
    return (unpacker->started
                ? inflateReset(&unpacker->gzip)
                : inflateInit2(&unpacker->gzip, WITH_GZIP_HEADER + MAX_WBITS)) == Z_OK;
}

static enum step step_gzip(struct unpacker *unpacker, struct transfer *transfer) {
    z_stream *gzip = &unpacker->gzip;
    gzip->next_in = (const Bytef *)transfer->from, gzip->avail_in = (uInt)transfer->from_left;
    gzip->next_out = (Bytef *)transfer->to, gzip->avail_out = (uInt)transfer->to_left;
    int status = inflate(gzip, Z_NO_FLUSH);
    transfer->from_left = gzip->avail_in, transfer->to_left = gzip->avail_out;
    if (status == Z_STREAM_END)
        return STEP_MEMBER_END;
    if (status == Z_MEM_ERROR)
        return STEP_NO_MEMORY;
    return status == Z_OK || status == Z_BUF_ERROR ? STEP_MORE : STEP_FAILED;
}

static void release_gzip(struct unpacker *unpacker) {
    inflateEnd(&unpacker->gzip);
}

#ifdef VGK_HAVE_XZ
static bool start_xz(struct unpacker *unpacker) {
    return lzma_stream_decoder(&unpacker->xz, (uint64_t)1 << MAX_WINDOW_BITS, 0) == LZMA_OK;
}

static enum step step_xz(struct unpacker *unpacker, struct transfer *transfer) {
    lzma_stream *xz = &unpacker->xz;
    xz->next_in = (const uint8_t *)transfer->from, xz->avail_in = transfer->from_left;
    xz->next_out = (uint8_t *)transfer->to, xz->avail_out = transfer->to_left;
    lzma_ret status = lzma_code(xz, LZMA_RUN);
    transfer->from_left = xz->avail_in, transfer->to_left = xz->avail_out;
    if (status == LZMA_STREAM_END)
        return STEP_MEMBER_END;
    if (status == LZMA_MEM_ERROR)
        return STEP_NO_MEMORY;
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? STEP_MORE : STEP_FAILED;
}

static void release_xz(struct unpacker *unpacker) {
    lzma_end(&unpacker->xz);
}
#define XZ_CALLS start_xz, step_xz, release_xz
#else
#define XZ_CALLS nullptr, nullptr, nullptr
#endif

#ifdef VGK_HAVE_ZSTD
static bool start_zstd(struct unpacker *unpacker) {
    if (!unpacker->zstd && (unpacker->zstd = ZSTD_createDStream()))
        ZSTD_DCtx_setParameter(unpacker->zstd, ZSTD_d_windowLogMax, MAX_WINDOW_BITS);
    return unpacker->zstd != nullptr;
}

static enum step step_zstd(struct unpacker *unpacker, struct transfer *transfer) {
    ZSTD_inBuffer from = {transfer->from, transfer->from_left, 0};
    ZSTD_outBuffer to = {transfer->to, transfer->to_left, 0};
    size_t status = ZSTD_decompressStream(unpacker->zstd, &to, &from);
    transfer->from_left -= from.pos, transfer->to_left -= to.pos;
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        return STEP_NO_MEMORY;
    return ZSTD_isError(status) ? STEP_FAILED : status ? STEP_MORE : STEP_MEMBER_END;
}

static void release_zstd(struct unpacker *unpacker) {
    ZSTD_freeDStream(unpacker->zstd);
}
#define ZSTD_CALLS start_zstd, step_zstd, release_zstd
#else
#define ZSTD_CALLS nullptr, nullptr, nullptr
#endif

static const struct codec codecs[] = {
    [VGK_PACKING_GZIP] = {"gzip", start_gzip, step_gzip, release_gzip},
    [VGK_PACKING_XZ] = {"xz", XZ_CALLS},
    [VGK_PACKING_ZSTD] = {"zstd", ZSTD_CALLS},
};

static bool hint_pipe(const struct unpacker *unpacker, const char *when, struct vgk_error *error) {
    return vgk_hint(error, "%s, unpack it on the way: %s -dc FILE | vgakit check -", when,
                    unpacker->codec->name);
}

static bool check_growth(const struct unpacker *unpacker, struct vgk_error *error) {
    if (unpacker->unpacked_bytes <= FREE_BYTES ||
        unpacker->unpacked_bytes / MAX_RATIO <= unpacker->packed_bytes)
        return true;
    vgk_fail(error, "%s: it unpacks to more than the limit of %d times its size",
             unpacker->stream.path, MAX_RATIO);
    return hint_pipe(unpacker, "if it really is a waveform", error);
}

static bool fail_damaged(const struct unpacker *unpacker, struct vgk_error *error) {
    vgk_fail(error, "%s: the %s data is damaged near byte %llu, or needs more than %d MiB",
             unpacker->stream.path, unpacker->codec->name,
             (unsigned long long)unpacker->packed_bytes, 1 << (MAX_WINDOW_BITS - 20));
    return hint_pipe(unpacker, "copy the file again, or, to judge what can be read", error);
}

static bool fill(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                 struct vgk_error *error) {
    struct unpacker *unpacker = (struct unpacker *)stream;
    for (*got = 0; *got == 0;) {
        struct vgk_span packed;
        if (!vgk_stream_peek(stream->below, 1, &packed, error))
            return false;
        size_t size = vgk_span_size(packed);
        if (!unpacker->within_member && size == 0)
            return true;
        if (!unpacker->within_member && *packed.start == '\0') { /* padding */
            vgk_stream_skip(stream->below, 1);
            continue;
        }
        if (!unpacker->within_member && !unpacker->codec->start_member(unpacker))
            return vgk_fail_memory(error);
        unpacker->started = true;
        struct transfer transfer = {packed.start, to, size, room};
        enum step step = unpacker->codec->step(unpacker, &transfer);
        vgk_stream_skip(stream->below, size - transfer.from_left);
        unpacker->packed_bytes += size - transfer.from_left;
        unpacker->unpacked_bytes += *got = room - transfer.to_left;
        unpacker->within_member = step == STEP_MORE;
        if (step == STEP_NO_MEMORY)
            return vgk_fail_memory(error);
        if (step == STEP_FAILED)
            return fail_damaged(unpacker, error);
        stream->cut_off = size == 0 && *got == 0 && step == STEP_MORE;
        if (stream->cut_off)
            return true;
    }
    return check_growth(unpacker, error);
}

static void release(struct vgk_stream *stream) {
    struct unpacker *unpacker = (struct unpacker *)stream;
    if (unpacker->started)
        unpacker->codec->release(unpacker);
}

bool vgk_stream_push_unpacker(struct vgk_stream **top, enum vgk_packing packing,
                              struct vgk_error *error) {
    static const struct vgk_stream_kind kind = {fill, release};
    struct unpacker *unpacker = vgk_stream_push(top, &kind, sizeof *unpacker, error);
    if (!unpacker)
        return false;
    unpacker->codec = &codecs[packing];
    if (unpacker->codec->step)
        return true;
    vgk_fail(error, "%s: this vgakit was built without %s", (*top)->path, unpacker->codec->name);
    return hint_pipe(unpacker, "install liblzma-dev and libzstd-dev and build again, or", error);
}
