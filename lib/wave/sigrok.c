/* A sigrok session: a zip of an INI file, "metadata", and of raw samples in numbered chunks. */
#include "wave/sigrok.h"

#include "base/decimal.h"
#include "wave/units.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BLOCK_SAMPLES = 32 << 10, MAX_SAMPLE_BYTES = 8, MAX_METADATA_BYTES = 1 << 20 };

#define SAMPLES_NAME "logic-1"

static inline uint64_t bytes_at(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

static bool report(struct vgk_block *block, const int *slots, uint64_t time, uint64_t sample,
                   uint64_t moved) {
    if (!VGK_RESERVE(block->changes, block->capacity, block->count + 64, &block->error))
        return false;
    for (; moved; moved &= moved - 1) {
        int bit = __builtin_ctzll(moved);
        block->changes[block->count++] =
            (struct vgk_change){time, sample >> bit & 1, 0, slots[bit]};
    }
    return true;
}

/* A channel's key is its number, counted from 1. Eight bytes that equal those one sample earlier
 * are passed at once. */
static bool parse_samples(const struct vgk_source *source, struct vgk_block *block) {
    size_t size = source->body.sample_bytes, stride = sizeof(uint64_t) / size;
    size_t count = block->end_time = vgk_span_size(block->text) / size;
    uint64_t watched = 0, all_watched = 0;
    int slots[64] = {};
    for (size_t bit = 0; bit < 8 * size; bit++) {
        slots[bit] = vgk_watch_find(&block->watch, bit + 1);
        watched |= (uint64_t)(slots[bit] != VGK_NO_SLOT) << bit;
    }
    for (size_t i = 0; i < stride; i++)
        all_watched |= watched << 8 * size * i;
    if (count && !report(block, slots, 0, bytes_at(block->text.start), watched))
        return false;
    for (size_t i = 1; i < count; i += stride) {
        const char *at = block->text.start + i * size;
        uint64_t samples = bytes_at(at), moved = (samples ^ bytes_at(at - size)) & all_watched;
        for (size_t time = i; moved && time < count; time++) {
            if (moved & watched && !report(block, slots, time, samples, moved & watched))
                return false;
            samples = samples >> 4 * size >> 4 * size;
            moved = moved >> 4 * size >> 4 * size;
        }
    }
    return true;
}

/* What follows the prefix as a number from 1 to a billion, or 0. */
static int64_t number_after(struct vgk_span text, const char *prefix) {
    struct vgk_decimal number;
    if (vgk_span_size(text) < strlen(prefix) ||
        strncasecmp(text.start, prefix, strlen(prefix)) != 0)
        return 0;
    text.start += strlen(prefix);
    bool valid = vgk_decimal_take(&text, &number) && text.start == text.end && !number.exponent;
    return valid && number.digits > 0 && number.digits <= 1000000000 ? number.digits : 0;
}

static bool obey(struct vgk_source *source, struct vgk_span line, struct vgk_error *error) {
    const char *equals = memchr(line.start, '=', vgk_span_size(line));
    if (!equals)
        return true;
    struct vgk_span key = vgk_span_trim((struct vgk_span){line.start, equals});
    struct vgk_span value = vgk_span_trim((struct vgk_span){equals + 1, line.end});
    if (vgk_span_is(key, "samplerate") && vgk_rate_hz(value) > 0)
        source->info.tick_s = 1 / vgk_rate_hz(value);
    if (vgk_span_is(key, "unitsize"))
        source->body.sample_bytes = (size_t)number_after(value, "");
    int64_t channel = number_after(key, "probe");
    return !channel || vgk_source_declare(source, value, 1, (uint64_t)channel, true, error);
}

static bool read_metadata(struct vgk_source *source, struct vgk_error *error) {
    struct vgk_span text, line;
    if (!vgk_stream_peek(source->stream, MAX_METADATA_BYTES, &text, error))
        return false;
    while (vgk_text_next_line(&text, &line))
        if (!obey(source, line, error))
            return false;
    size_t sample_bytes = source->body.sample_bytes;
    if (source->count && sample_bytes >= 1 && sample_bytes <= MAX_SAMPLE_BYTES)
        return true;
    vgk_fail(error, "%s: the capture has no logic channels, or more than the limit of %d",
             source->path, 8 * MAX_SAMPLE_BYTES);
    return vgk_hint(error, "record the syncs and the color on digital channels");
}

/* From 1 on, or 0 for another member. The first version of the format has one chunk. */
static int64_t chunk_number(const struct vgk_zip_member *member) {
    return vgk_span_is(member->name, SAMPLES_NAME) ? 1
                                                   : number_after(member->name, SAMPLES_NAME "-");
}

static int compare_chunks(const void *a, const void *b) {
    return (int)(chunk_number(a) - chunk_number(b));
}

static bool play_samples(struct vgk_source *source, struct vgk_zip *zip, struct vgk_error *error) {
    size_t first = 0;
    qsort(zip->members, zip->count, sizeof *zip->members, compare_chunks);
    while (first < zip->count && !chunk_number(&zip->members[first]))
        first++;
    for (size_t i = first; i == first || i < zip->count; i++) {
        if (i < zip->count && chunk_number(&zip->members[i]) == (int64_t)(i - first + 1))
            continue;
        vgk_fail(error, "%s: the capture lacks its samples " SAMPLES_NAME "-%zu", source->path,
                 i - first + 1);
        return vgk_hint(error, "save it again");
    }
    vgk_zip_play(source->stream, first, zip->count - first);
    return true;
}

bool vgk_sigrok_open(struct vgk_source *source, struct vgk_zip *zip, struct vgk_error *error) {
    size_t metadata = 0;
    while (metadata < zip->count && !vgk_span_is(zip->members[metadata].name, "metadata"))
        metadata++;
    if (metadata == zip->count)
        return true;
    vgk_zip_play(source->stream, metadata, 1);
    if (!read_metadata(source, error))
        return false;
    source->is_capture = true;
    source->info.sample_ticks = 1;
    source->body.parse = parse_samples;
    source->body.block_bytes = BLOCK_SAMPLES * source->body.sample_bytes;
    source->body.rows_are_time = true;
    return play_samples(source, zip, error);
}
