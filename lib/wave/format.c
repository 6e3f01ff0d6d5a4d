/* Which format a file has. Its content decides, and its name only serves a better hint. */
#include "wave/layers.h"
#include "wave/sigrok.h"
#include "wave/table.h"
#include "wave/vcd.h"

#include <string.h>
#include <vgakit/path.h>

enum { MAGIC_BYTES = 16, SNIFFED_BYTES = 1 << 16, MAX_LAYERS = 2 };

#define STARTS_WITH(bytes, magic)                                                                  \
    (vgk_span_size(bytes) >= sizeof(magic) - 1 &&                                                  \
     memcmp((bytes).start, magic, sizeof(magic) - 1) == 0)

static bool fail_unknown_format(const char *path, struct vgk_error *error) {
    static const struct {
        const char *extension, *hint;
    } others[] = {
        {"ghw", "run GHDL with --vcd=dump.vcd or --fst=dump.fst"},
        {"wdb", "in Vivado's Tcl console: restart; open_vcd; log_vcd; run 40ms; close_vcd"},
        {"wlf", "convert it with: wlf2vcd -o dump.vcd FILE"},
        {"vpd", "convert it with: vpd2vcd FILE dump.vcd"},
        {"fsdb", "convert it with: fsdb2vcd FILE -o dump.vcd"},
        {"lxt", "run vvp with -fst, or with no format option"},
        {"sal", "in Logic 2, export the raw data as CSV"},
        {"dsl", "in DSView, export it as CSV, VCD or sr"},
        {"ila", "in Vivado, export the ILA data as CSV or VCD"},
        {"csv", "a CSV needs rows of plain numbers: no dates, units or marks between thousands"},
        {"v", "to judge a design, use: vgakit sim FILE"},
        {"sv", "to judge a design, use: vgakit sim FILE"},
        {"vhd", "to judge a design, use: vgakit sim FILE"},
    };
    vgk_fail(error, "%s: not a waveform in a known format", path);
    for (size_t i = 0; i < VGK_COUNT(others); i++)
        if (vgk_path_has_extension(path, others[i].extension))
            return vgk_hint(error, "%s", others[i].hint);
    return vgk_hint(error, "give a VCD, an FST, a sigrok .sr, a CSV, or a log with lines such as "
                           "'40 ns: 1 1 000 111 00'");
}

/* A header block of 329 bytes, or a whole file in a gzip wrapper. */
static bool is_fst(struct vgk_span bytes) {
    return STARTS_WITH(bytes, "\0\0\0\0\0\0\0\x01\x49") || STARTS_WITH(bytes, "\xFE\0\0\0");
}

/* A zip is a sigrok session, or else a wrapper around one file. */
static bool open_zip(struct vgk_source *source, struct vgk_error *error) {
    struct vgk_zip *zip = vgk_stream_push_zip(&source->stream, error);
    if (!zip || !vgk_sigrok_open(source, zip, error))
        return false;
    if (source->count)
        return true;
    vgk_zip_play(source->stream, 0, zip->count > 0);
    return zip->count == 1 || fail_unknown_format(source->path, error);
}

/* Stacks streams until the top one is not packed. */
static bool unwrap(struct vgk_source *source, struct vgk_error *error) {
    struct vgk_stream **top = &source->stream;
    for (int layers = 0; layers < MAX_LAYERS && !source->count; layers++) {
        struct vgk_span bytes;
        bool pushed;
        if (!vgk_stream_peek(*top, MAGIC_BYTES, &bytes, error))
            return false;
        if (STARTS_WITH(bytes, "\x1F\x8B"))
            pushed = vgk_stream_push_unpacker(top, VGK_PACKING_GZIP, error);
        else if (STARTS_WITH(bytes, "\xFD\x37zXZ"))
            pushed = vgk_stream_push_unpacker(top, VGK_PACKING_XZ, error);
        else if (STARTS_WITH(bytes, "\x28\xB5\x2F\xFD") || STARTS_WITH(bytes, "\x50\x2A\x4D\x18"))
            pushed = vgk_stream_push_unpacker(top, VGK_PACKING_ZSTD, error);
        else if (STARTS_WITH(bytes, "PK\3\4"))
            pushed = open_zip(source, error);
        else if (is_fst(bytes))
            pushed = vgk_stream_push_fst(top, error);
        else
            return true;
        if (!pushed)
            return false;
    }
    return true;
}

/* A simulator's greeting may come first in a pipe. */
static bool is_vcd(struct vgk_span text) {
    static const char *const keywords[] = {"$date",  "$version", "$timescale",     "$comment",
                                           "$scope", "$var",     "$enddefinitions"};
    struct vgk_span line, word;
    if (STARTS_WITH(vgk_span_trim(text), "$"))
        return true;
    while (vgk_text_next_line(&text, &line))
        if (vgk_text_next_word(&line, " \t", &word) && *word.start == '$')
            for (size_t i = 0; i < VGK_COUNT(keywords); i++)
                if (vgk_span_is(word, keywords[i]))
                    return true;
    return false;
}

static bool open_table(struct vgk_source *source, struct vgk_error *error) {
    struct vgk_span head;
    if (!vgk_stream_peek(source->stream, VGK_TABLE_HEAD_BYTES, &head, error))
        return false;
    /* A line that is cut off would mislead. */
    while (head.end > head.start && head.end[-1] != '\n' && head.end[-1] != '\r')
        head.end--;
    if (memchr(head.start, '\0', vgk_span_size(head)))
        return fail_unknown_format(source->path, error);
    return vgk_log_open(source, head, error) &&
           (source->count || vgk_csv_open(source, head, error)) &&
           (source->count || fail_unknown_format(source->path, error));
}

bool vgk_source_read_header(struct vgk_source *source, struct vgk_error *error) {
    struct vgk_span bytes, text;
    if (!unwrap(source, error))
        return false;
    if (source->count)
        return true;
    if (!vgk_stream_peek(source->stream, SNIFFED_BYTES, &bytes, error) ||
        !vgk_text_open(source->path, bytes.start, vgk_span_size(bytes), &text, error))
        return false;
    vgk_stream_skip(source->stream, (size_t)(text.start - bytes.start));
    if (vgk_span_size(vgk_span_trim(text)) == 0 && source->stream->ended) {
        vgk_fail(error, "%s: the file is empty", source->path);
        return vgk_hint(error, "check that the simulation ran to its end and dumped its signals");
    }
    return is_vcd(text) ? vgk_vcd_open(source, error) : open_table(source, error);
}
