#include "base/array.h"
#include "base/text.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <vgakit/os.h>
#include <vgakit/script.h>
#include <vgakit/units.h>

/* Spreadsheets put fields in quotes. */
#define SEPARATORS " \t,;=\""
constexpr int MAX_LINE_BYTES = 1024; /* before its comment */

struct parser {
    const struct vgk_script_input *inputs;
    size_t input_count;
    struct vgk_script *script;
    size_t line;
};

static bool is_separator(char letter) {
    return letter && strchr(SEPARATORS, letter);
}

static size_t trim_end(char *text, size_t length) {
    while (length > 0 && is_separator(text[length - 1]))
        length--;
    text[length] = '\0';
    return length;
}

/* Fields are cut from the right, because a time may hold a blank or a decimal comma. Returns
 * nullptr where only one field is left. */
static const char *cut_last_field(char *text) {
    size_t start = strlen(text);
    while (start > 0 && !is_separator(text[start - 1]))
        start--;
    if (start == 0)
        return nullptr;
    trim_end(text, start - 1);
    return text + start;
}

static bool hint_inputs(const struct parser *parser, const char *lead, struct vgk_error *error) {
    vgk_hint(error, "%s%s", lead, parser->input_count ? "the inputs are" : "there are no inputs");
    for (size_t i = 0; i < parser->input_count; i++) {
        const char *name = parser->inputs[i].name;
        if (strlen(error->hint) + strlen(name) + sizeof ", , and more" > sizeof error->hint)
            return vgk_hint(error, "%s, and more", error->hint);
        vgk_hint(error, "%s%s %s", error->hint, i ? "," : "", name);
    }
    return false;
}

/* An exact match wins, since a design's ports may differ in letter case alone. */
static bool find_input(const struct parser *parser, const char *name, size_t *index,
                       struct vgk_error *error) {
    size_t loose_matches = 0;
    for (size_t i = 0; i < parser->input_count; i++) {
        if (strcasecmp(parser->inputs[i].name, name) != 0)
            continue;
        *index = i;
        if (strcmp(parser->inputs[i].name, name) == 0)
            return true;
        loose_matches++;
    }
    return loose_matches == 1 ||
           vgk_fail(error, "%s input '%s'", loose_matches ? "ambiguous" : "unknown", name);
}

static bool parse_value(const char *text, const struct vgk_script_input *input, uint64_t *value,
                        struct vgk_error *error) {
    int base = strncasecmp(text, "0x", 2) == 0 ? 16 : strncasecmp(text, "0b", 2) == 0 ? 2 : 10;
    const char *digits = base == 10 ? text : text + 2;
    char *end;
    errno = 0;
    *value = strtoull(digits, &end, base);
    bool is_number = end != digits && !*end && !errno && !strchr(digits, '-');
    if (is_number && *value >= input->min && *value <= input->max)
        return true;
    return vgk_fail(error, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    input->name, input->min, input->max, text);
}

static bool parse_event(const struct parser *parser, const char *time, const char *input,
                        const char *value, struct vgk_script_event *event,
                        struct vgk_error *error) {
    if (!vgk_parse_time_ps(time, &event->time_ps, error))
        return hint_inputs(parser,
                           "write TIME INPUT VALUE with a time such as 4.2s or 16ms, "
                           "or put # before a comment; ",
                           error);
    return (find_input(parser, input, &event->input, error) &&
            parse_value(value, &parser->inputs[event->input], &event->value, error)) ||
           hint_inputs(parser, "", error);
}

static bool is_heading(const char *time, const char *input, const char *value) {
    return strcasecmp(time, "time") == 0 && strcasecmp(input, "input") == 0 &&
           strcasecmp(value, "value") == 0;
}

static int count_fields(const char *text) {
    struct vgk_span rest = vgk_span_of(text), field;
    int count = 0;
    while (vgk_text_next_word(&rest, SEPARATORS, &field))
        count++;
    return count;
}

static bool parse_fields(struct parser *parser, char *text, struct vgk_error *error) {
    int count = count_fields(text);
    const char *value = cut_last_field(text);
    const char *input = cut_last_field(text);
    if (!value || !input || count > 4) {
        vgk_fail(error, "expected three fields, TIME INPUT VALUE, and found %d", count);
        return hint_inputs(parser, "put # before a comment; ", error);
    }
    if (is_heading(text, input, value))
        return true;
    struct vgk_script *script = parser->script;
    struct vgk_script_event event = {.line = parser->line};
    if (!parse_event(parser, text, input, value, &event, error) ||
        !VGK_RESERVE(script->events, script->capacity, script->count + 1, error))
        return false;
    script->events[script->count++] = event;
    return true;
}

static bool parse_line(struct parser *parser, struct vgk_span line, struct vgk_error *error) {
    const char *comment = memchr(line.start, '#', vgk_span_size(line));
    line.end = comment ? comment : line.end;
    size_t length = vgk_span_size(line);
    if (memchr(line.start, '\0', length)) {
        vgk_fail(error, "the line holds a NUL byte, so this is not a text file");
        return vgk_hint(error, "save the script as UTF-8 text");
    }
    if (length > MAX_LINE_BYTES) {
        vgk_fail(error, "the line is longer than the limit of %d bytes", MAX_LINE_BYTES);
        return vgk_hint(error, "write one TIME INPUT VALUE a line");
    }
    char text[MAX_LINE_BYTES + 1];
    memcpy(text, line.start, length);
    text[length] = '\0';
    /* Text that is copied from a web page or a PDF brings no-break spaces. */
    for (char *space = text; (space = strstr(space, "\xC2\xA0"));)
        space[0] = space[1] = ' ';
    return trim_end(text, length) == 0 ||
           parse_fields(parser, text + strspn(text, SEPARATORS), error);
}

static int compare_events(const void *left, const void *right) {
    const struct vgk_script_event *a = left, *b = right;
    if (a->time_ps != b->time_ps)
        return a->time_ps < b->time_ps ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

bool vgk_script_parse(const char *name, const char *text, size_t size,
                      const struct vgk_script_input *inputs, size_t input_count,
                      struct vgk_script *script, struct vgk_error *error) {
    *script = (struct vgk_script){};
    if (size == 0)
        return true;
    if (size > (size_t)VGK_SCRIPT_MAX_BYTES) {
        vgk_fail(error, "%s: larger than the limit of %d MiB", name, VGK_SCRIPT_MAX_BYTES >> 20);
        return vgk_hint(error, "list only the times at which an input changes");
    }
    struct vgk_span rest, line;
    if (!vgk_text_open(name, text, size, &rest, error))
        return false;
    struct parser parser = {.inputs = inputs, .input_count = input_count, .script = script};
    for (parser.line = 1; vgk_text_next_line(&rest, &line); parser.line++) {
        if (line.start < line.end && !parse_line(&parser, line, error)) {
            vgk_script_free(script);
            return vgk_fail_at(error, "%s:%zu", name, parser.line);
        }
    }
    if (script->count > 1)
        qsort(script->events, script->count, sizeof *script->events, compare_events);
    return true;
}

bool vgk_script_read(const char *path, const struct vgk_script_input *inputs, size_t input_count,
                     struct vgk_script *script, struct vgk_error *error) {
    *script = (struct vgk_script){};
    struct vgk_bytes bytes;
    if (!vgk_os_read_file(path, (size_t)VGK_SCRIPT_MAX_BYTES, &bytes, error))
        return false;
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    bool parsed =
        vgk_script_parse(name, bytes.data, bytes.size, inputs, input_count, script, error);
    free(bytes.data);
    return parsed;
}

bool vgk_script_insert(struct vgk_script *script, struct vgk_script_event event,
                       struct vgk_error *error) {
    if (!VGK_RESERVE(script->events, script->capacity, script->count + 1, error))
        return false;
    size_t place = script->count++;
    for (; place > 0 && script->events[place - 1].time_ps > event.time_ps; place--)
        script->events[place] = script->events[place - 1];
    script->events[place] = event;
    return true;
}

void vgk_script_free(struct vgk_script *script) {
    free(script->events);
    *script = (struct vgk_script){};
}
