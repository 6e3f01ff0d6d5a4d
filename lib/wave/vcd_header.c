#include "base/decimal.h"
#include "wave/units.h"
#include "wave/vcd.h"

#include <string.h>

enum { BLOCK_BYTES = 256 << 10 };

struct header {
    struct vgk_source *source;
    uint64_t bytes, lines;
    double sample_hz;
    int depth;
    size_t scope_ends[VGK_MAX_SCOPE_DEPTH + 1];
    char name[VGK_MAX_NAME_BYTES]; /* the open scopes, each with its dot */
};

/* From a "$keyword" to its "$end". */
struct command {
    struct vgk_span keyword, body;
};

static bool next_word(struct vgk_span *text, struct vgk_span *word) {
    const char *at = text->start;
    while (at < text->end && vgk_vcd_is_space(*at))
        at++;
    word->start = at;
    while (at < text->end && !vgk_vcd_is_space(*at))
        at++;
    text->start = word->end = at;
    return word->start < word->end;
}

static bool is_end(struct vgk_span word) {
    return *word.start == '$' && vgk_span_is(word, "$end");
}

/* Passes over words between commands, such as a simulator's greeting in a pipe. */
static bool find_command(struct vgk_span text, bool is_all, struct command *command,
                         const char **end) {
    struct vgk_span word;
    do {
        if (!next_word(&text, &command->keyword))
            return false;
    } while (*command->keyword.start != '$' || is_end(command->keyword));
    bool is_var = vgk_span_is(command->keyword, "$var");
    /* The third word of a $var is its identifier, whatever it spells. */
    for (int place = 1; next_word(&text, &word); place++) {
        if (is_end(word) && !(is_var && place == 3) && (word.end < text.end || is_all)) {
            command->body = (struct vgk_span){command->keyword.end, word.start};
            *end = word.end;
            return true;
        }
    }
    return false;
}

static bool fail_here(const struct header *header, struct vgk_error *error) {
    return vgk_fail_at(error, "%s:%llu", header->source->path,
                       (unsigned long long)header->lines + 1);
}

static bool take_command(struct header *header, struct command *command, struct vgk_error *error) {
    struct vgk_stream *stream = header->source->stream;
    struct vgk_span text;
    const char *end;
    for (size_t wanted = 1;; wanted = 2 * vgk_span_size(text) + 1) {
        if (!vgk_stream_peek(stream, wanted, &text, error))
            return false;
        if (find_command(text, stream->ended, command, &end))
            break;
        if (stream->ended) {
            header->lines += vgk_count_lines(vgk_span_trim(text)) + (header->bytes > 0);
            vgk_fail(error, "the file ends in its header, before $enddefinitions");
            vgk_hint(error, "it was cut off: run the simulation again, and let it finish");
            return fail_here(header, error);
        }
        if (vgk_span_size(text) > VGK_MAX_LINE_BYTES) {
            vgk_fail(error, "no $end within the limit of %d MiB", VGK_MAX_LINE_BYTES >> 20);
            vgk_hint(error, "the header is damaged: write the dump again");
            return fail_here(header, error);
        }
    }
    header->lines += vgk_count_lines((struct vgk_span){text.start, end});
    header->bytes += (size_t)(end - text.start);
    vgk_stream_skip(stream, (size_t)(end - text.start));
    return true;
}

static bool fail_command(const struct command *command, const char *expected,
                         struct vgk_error *error) {
    char excerpt[VGK_EXCERPT_BYTES];
    struct vgk_span text =
        vgk_span_trim((struct vgk_span){command->keyword.start, command->body.end});
    vgk_fail(error, "cannot read '%s'", vgk_excerpt(text, excerpt));
    return vgk_hint(error, "it should look like: %s $end", expected);
}

/* Puts the words behind the open scopes, with a space between them but none before a bracket. */
static bool append_name(struct header *header, struct vgk_span words, size_t *end,
                        struct vgk_error *error) {
    size_t start = *end = header->scope_ends[header->depth];
    for (struct vgk_span word; next_word(&words, &word);) {
        word.start += *word.start == '\\' && *end == start;
        if (*end + vgk_span_size(word) + 2 > VGK_MAX_NAME_BYTES) {
            vgk_fail(error, "a name with its scopes is longer than the limit of %d bytes",
                     VGK_MAX_NAME_BYTES);
            return vgk_hint(error, VGK_DUMP_LESS_HINT);
        }
        if (*end > start && *word.start != '[')
            header->name[(*end)++] = ' ';
        memcpy(header->name + *end, word.start, vgk_span_size(word));
        *end += vgk_span_size(word);
    }
    return true;
}

static bool open_scope(struct header *header, struct vgk_span words, struct vgk_error *error) {
    struct vgk_span kind;
    size_t end;
    if (header->depth == VGK_MAX_SCOPE_DEPTH) {
        vgk_fail(error, "scopes nest deeper than the limit of %d", VGK_MAX_SCOPE_DEPTH);
        return vgk_hint(error, VGK_DUMP_LESS_HINT);
    }
    next_word(&words, &kind);
    if (!append_name(header, words, &end, error))
        return false;
    if (end > header->scope_ends[header->depth])
        header->name[end++] = '.';
    header->scope_ends[++header->depth] = end;
    return true;
}

static bool may_be_pin(struct vgk_span kind) {
    static const char *const others[] = {"parameter", "real",   "realtime", "real_parameter",
                                         "shortreal", "string", "event"};
    if (vgk_span_size(kind) < sizeof "real" - 1 || *kind.start == 'w')
        return true;
    for (size_t i = 0; i < VGK_COUNT(others); i++)
        if (vgk_span_is(kind, others[i]))
            return false;
    return true;
}

static bool declare(struct header *header, const struct command *command, struct vgk_error *error) {
    struct vgk_span words = command->body, kind, size, identifier;
    struct vgk_decimal width;
    size_t end;
    if (!next_word(&words, &kind) || !next_word(&words, &size) || !next_word(&words, &identifier) ||
        !vgk_decimal_take(&size, &width) || size.start != size.end || width.exponent != 0 ||
        width.digits < 0 || width.digits > INT32_MAX)
        return fail_command(command, "$var wire 4 ! red [3:0]", error);
    return append_name(header, words, &end, error) &&
           vgk_source_declare(header->source, (struct vgk_span){header->name, header->name + end},
                              (int)width.digits, vgk_vcd_key(identifier), may_be_pin(kind), error);
}

static bool set_time_scale(struct header *header, const struct command *command,
                           struct vgk_error *error) {
    struct vgk_span text = vgk_span_trim(command->body);
    struct vgk_decimal scale;
    int exponent;
    if (!vgk_decimal_take(&text, &scale) || !vgk_time_unit(vgk_span_trim(text), &exponent))
        return fail_command(command, "$timescale 1 ns", error);
    scale.exponent += exponent;
    double tick_s = vgk_decimal_value(scale);
    header->source->info.tick_s = tick_s > 1e-24 && tick_s < 1e6 ? tick_s : 0;
    return true;
}

/* sigrok's "Acquisition with 7/8 channels at 8 MHz". */
static void note_acquisition(struct header *header, struct vgk_span words) {
    struct vgk_span word;
    if (!next_word(&words, &word) || !vgk_span_is(word, "Acquisition"))
        return;
    while (next_word(&words, &word) && !vgk_span_is(word, "at")) {
    }
    header->source->is_capture = true;
    header->sample_hz = vgk_rate_hz(words);
}

static bool obey(struct header *header, const struct command *command, struct vgk_error *error) {
    if (header->bytes > VGK_MAX_HEADER_BYTES) {
        vgk_fail(error, "the header is longer than the limit of %d MiB",
                 VGK_MAX_HEADER_BYTES >> 20);
        return vgk_hint(error, VGK_DUMP_LESS_HINT);
    }
    if (vgk_span_is(command->keyword, "$var"))
        return declare(header, command, error);
    if (vgk_span_is(command->keyword, "$scope"))
        return open_scope(header, command->body, error);
    if (vgk_span_is(command->keyword, "$timescale"))
        return set_time_scale(header, command, error);
    if (vgk_span_is(command->keyword, "$upscope"))
        header->depth -= header->depth > 0;
    else if (vgk_span_is(command->keyword, "$comment"))
        note_acquisition(header, command->body);
    return true;
}

static bool parse_body(const struct vgk_source *, struct vgk_block *block) {
    return vgk_vcd_skim(block) || vgk_vcd_parse_words(block);
}

bool vgk_vcd_open(struct vgk_source *source, struct vgk_error *error) {
    struct header header = {.source = source};
    struct command command = {};
    do {
        if (!take_command(&header, &command, error))
            return false;
        if (!obey(&header, &command, error))
            return fail_here(&header, error);
    } while (!vgk_span_is(command.keyword, "$enddefinitions"));
    if (header.sample_hz > 0 && source->info.tick_s > 0)
        source->info.sample_ticks = 1 / (header.sample_hz * source->info.tick_s);
    source->header_lines = header.lines;
    source->body = (struct vgk_body_format){
        .parse = parse_body, .block_bytes = BLOCK_BYTES, .ends_with_line_end = true};
    return true;
}
