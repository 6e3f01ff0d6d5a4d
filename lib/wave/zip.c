#include "wave/zip.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { LOCAL_BYTES = 30, ENTRY_BYTES = 46, END_BYTES = 22, MAX_COMMENT_BYTES = 0xFFFF };
enum { STORED = 0, DEFLATED = 8, ENCRYPTED = 0x10000, MAX_DIRECTORY_BYTES = 64 << 20 };

struct archive {
    struct vgk_stream stream;
    struct vgk_zip zip;
    struct vgk_input *file;
    unsigned char *directory;
    size_t capacity;

    size_t next, end; /* of the members to play */
    const struct vgk_zip_member *member;
    uint64_t offset, left_bytes; /* of its packed data */
    uLong crc;
    z_stream inflater;
    unsigned char buffer[MAX_COMMENT_BYTES + END_BYTES];
};

static uint32_t number_at(const unsigned char *bytes, int size) {
    uint32_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

static bool fail_damaged(const struct archive *archive, struct vgk_error *error) {
    vgk_fail(error, "%s: the zip archive is cut off, damaged, or larger than the limit of 4 GiB",
             archive->stream.path);
    return vgk_hint(error, "save or copy it again");
}

static bool read_at(struct archive *archive, uint64_t offset, void *to, size_t size,
                    struct vgk_error *error) {
    return offset + size <= archive->file->size
               ? vgk_input_read_at(archive->file, offset, to, size, error)
               : fail_damaged(archive, error);
}

/* The Finder puts each file's attributes in a second one. */
static bool is_file(struct vgk_span name) {
    return name.start < name.end && name.end[-1] != '/' && !vgk_span_starts_with(name, "__MACOSX/");
}

/* Members that overlap could unpack to any size, so together they must fit the file. */
static bool list_members(struct archive *archive, size_t size, struct vgk_error *error) {
    struct vgk_zip *zip = &archive->zip;
    uint64_t all_bytes = 0;
    for (const unsigned char *at = archive->directory, *end = at + size; at < end;) {
        if (end - at < ENTRY_BYTES || memcmp(at, "PK\1\2", 4) != 0)
            return fail_damaged(archive, error);
        size_t name_bytes = number_at(at + 28, 2);
        size_t bytes = ENTRY_BYTES + name_bytes + number_at(at + 30, 2) + number_at(at + 32, 2);
        all_bytes += number_at(at + 20, 4);
        if (bytes > (size_t)(end - at) || all_bytes > archive->file->size)
            return fail_damaged(archive, error);
        if (!VGK_RESERVE(zip->members, archive->capacity, zip->count + 1, error))
            return false;
        const char *name = (const char *)at + ENTRY_BYTES;
        if (is_file((struct vgk_span){name, name + name_bytes}))
            zip->members[zip->count++] =
                (struct vgk_zip_member){.name = {name, name + name_bytes},
                                        .offset = number_at(at + 42, 4),
                                        .packed_bytes = number_at(at + 20, 4),
                                        .crc = number_at(at + 16, 4),
                                        .method = at[8] & 1 ? ENCRYPTED : number_at(at + 10, 2)};
        at += bytes;
    }
    return true;
}

static bool read_directory(struct archive *archive, struct vgk_error *error) {
    uint64_t file_bytes = archive->file->size;
    size_t end = file_bytes < sizeof archive->buffer ? file_bytes : sizeof archive->buffer;
    if (!read_at(archive, file_bytes - end, archive->buffer, end, error))
        return false;
    while (end >= END_BYTES && memcmp(archive->buffer + end - END_BYTES, "PK\5\6", 4) != 0)
        end--;
    if (end < END_BYTES)
        return fail_damaged(archive, error);
    const unsigned char *record = archive->buffer + end - END_BYTES;
    size_t size = number_at(record + 12, 4);
    if (size > MAX_DIRECTORY_BYTES || size > file_bytes)
        return fail_damaged(archive, error);
    if (!(archive->directory = malloc(size + 1)))
        return vgk_fail_memory(error);
    return read_at(archive, number_at(record + 16, 4), archive->directory, size, error) &&
           list_members(archive, size, error);
}

static bool open_member(struct archive *archive, struct vgk_error *error) {
    const struct vgk_zip_member *member = archive->member = &archive->zip.members[archive->next++];
    unsigned char local[LOCAL_BYTES] = {};
    if (member->method != STORED && member->method != DEFLATED) {
        vgk_fail(error, "%s: the zip archive is encrypted, or not packed with deflate",
                 archive->stream.path);
        return vgk_hint(error, "unpack it first");
    }
    if (!read_at(archive, member->offset, local, sizeof local, error))
        return false;

    archive->offset = (uint64_t)member->offset + LOCAL_BYTES + number_at(local + 26, 2) +
                      number_at(local + 28, 2);
    archive->left_bytes = member->packed_bytes;
    archive->crc = archive->inflater.avail_in = 0;
    return inflateReset(&archive->inflater) == Z_OK || fail_damaged(archive, error);
}

static bool take_packed(struct archive *archive, void *to, size_t room, size_t *got,
                        struct vgk_error *error) {
    *got = archive->left_bytes < room ? archive->left_bytes : room;
    archive->left_bytes -= *got;
    archive->offset += *got;
    return read_at(archive, archive->offset - *got, to, *got, error);
}

/* Gives nothing at the member's end. */
static bool inflate_some(struct archive *archive, char *to, size_t room, size_t *got,
                         struct vgk_error *error) {
    z_stream *inflater = &archive->inflater;
    inflater->next_out = (Bytef *)to, inflater->avail_out = (uInt)room;
    for (int status = Z_OK; status != Z_STREAM_END && inflater->avail_out == room;) {
        if (!inflater->avail_in) {
            if (!take_packed(archive, archive->buffer, sizeof archive->buffer, got, error))
                return false;
            inflater->next_in = archive->buffer, inflater->avail_in = (uInt)*got;
        }
        status = inflate(inflater, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return status == Z_MEM_ERROR ? vgk_fail_memory(error) : fail_damaged(archive, error);
    }
    *got = room - inflater->avail_out;
    return true;
}

static bool fill(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                 struct vgk_error *error) {
    struct archive *archive = (struct archive *)stream;
    for (*got = 0; *got == 0 && (archive->member || archive->next < archive->end);) {
        if (!archive->member && !open_member(archive, error))
            return false;
        if (!(archive->member->method == STORED ? take_packed(archive, to, room, got, error)
                                                : inflate_some(archive, to, room, got, error)))
            return false;
        archive->crc = crc32_z(archive->crc, (const Bytef *)to, *got);
        if (*got == 0 && archive->crc != archive->member->crc)
            return fail_damaged(archive, error);
        archive->member = *got ? archive->member : nullptr;
    }
    return true;
}

static void release(struct vgk_stream *stream) {
    struct archive *archive = (struct archive *)stream;
    inflateEnd(&archive->inflater);
    free(archive->directory);
    free(archive->zip.members);
}

struct vgk_zip *vgk_stream_push_zip(struct vgk_stream **top, struct vgk_error *error) {
    static const struct vgk_stream_kind kind = {fill, release};
    struct vgk_input *file = vgk_stream_as_file(top, error);
    struct archive *archive = file ? vgk_stream_push(top, &kind, sizeof *archive, error) : nullptr;
    if (!archive)
        return nullptr;
    archive->file = file;
    bool ready = inflateInit2(&archive->inflater, -MAX_WBITS) == Z_OK || vgk_fail_memory(error);
    return ready && read_directory(archive, error) ? &archive->zip : nullptr;
}

void vgk_zip_play(struct vgk_stream *stream, size_t first, size_t count) {
    struct archive *archive = (struct archive *)stream;
    archive->next = first;
    archive->end = first + count;
    archive->member = nullptr;
    stream->start = stream->end = 0;
    stream->ended = false;
}
