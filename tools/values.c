#include "cli.h"
#include <string.h>
#include <strings.h>
#include <vgakit/path.h>
#include <vgakit/units.h>

enum { MAX_CHOICES = 32 };

static const struct cli_given *last_given(const struct cli_args *args, const char *name) {
    for (size_t i = args->given_count; i-- > 0;) {
        if (strcmp(args->given[i].option->name, name) == 0)
            return &args->given[i];
    }
    return nullptr;
}

bool cli_has(const struct cli_args *args, const char *name) {
    return last_given(args, name) != nullptr;
}

const char *cli_text(const struct cli_args *args, const char *name) {
    const struct cli_given *given = last_given(args, name);
    return given ? given->text : nullptr;
}

const char *cli_nth(const struct cli_args *args, const char *name, size_t index) {
    for (size_t i = 0; i < args->given_count; i++) {
        if (strcmp(args->given[i].option->name, name) == 0 && index-- == 0)
            return args->given[i].text;
    }
    return nullptr;
}

bool cli_int(const struct cli_args *args, const char *name, int min, int max, int *value,
             struct vgk_error *error) {
    const char *text = cli_text(args, name);
    if (!text)
        return true;
    int64_t number;
    if (!vgk_parse_int(text, min, max, &number, error))
        return vgk_fail_at(error, "--%s", name);
    *value = (int)number;
    return true;
}

bool cli_hz(const struct cli_args *args, const char *name, uint64_t *hz, struct vgk_error *error) {
    const char *text = cli_text(args, name);
    return !text || vgk_parse_hz(text, hz, error) || vgk_fail_at(error, "--%s", name);
}

bool cli_time_ps(const struct cli_args *args, const char *name, uint64_t *time_ps,
                 struct vgk_error *error) {
    const char *text = cli_text(args, name);
    return !text || vgk_parse_time_ps(text, time_ps, error) || vgk_fail_at(error, "--%s", name);
}

/* Returns the count where the word is not there. */
static size_t place_among(const char *word, const char *const *words, size_t count) {
    size_t place = 0;
    while (place < count && strcasecmp(word, words[place]) != 0)
        place++;
    return place;
}

bool cli_choice(const struct cli_args *args, const char *name, int *index,
                struct vgk_error *error) {
    const struct cli_given *given = last_given(args, name);
    if (!given)
        return true;
    char list[256], *rest;
    snprintf(list, sizeof list, "%s", given->option->value);
    const char *choices[MAX_CHOICES] = {};
    size_t count = 0;
    for (const char *word = strtok_r(list, "|", &rest); word && count < MAX_CHOICES;
         word = strtok_r(nullptr, "|", &rest))
        choices[count++] = word;
    size_t place = place_among(given->text, choices, count);
    if (place == count) {
        vgk_fail_unknown(error, "value", given->text, choices, count);
        return vgk_fail_at(error, "--%s", name);
    }
    *index = (int)place;
    return true;
}

bool cli_output_format(const struct cli_args *args, const char *path, const char *const *formats,
                       size_t format_count, size_t *index, struct vgk_error *error) {
    const char *extension = vgk_path_extension(path), *asked = cli_text(args, "to");
    if (asked && place_among(asked + (*asked == '.'), formats, format_count) == format_count) {
        vgk_fail_unknown(error, "format", asked, formats, format_count);
        return vgk_fail_at(error, "--to");
    }
    *index = place_among(extension, formats, format_count);
    if (*index == format_count && asked)
        *index = place_among(asked + (*asked == '.'), formats, format_count);
    if (*index == format_count && format_count == 1 && !*extension)
        *index = 0;
    if (*index < format_count)
        return true;
    vgk_fail_unknown(error, "output format", extension, formats, format_count);
    if (!*extension) {
        struct vgk_error unknown = *error;
        vgk_fail(error, "the name does not tell the output's format");
        vgk_hint(error, "give it an extension, or --to FORMAT; %s", unknown.hint);
    }
    return vgk_fail_at(error, "%s", path);
}

bool cli_output_takes_stdout(const struct cli_args *args) {
    static const char *const names[] = {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"};
    const char *path;
    for (size_t i = 0; (path = cli_nth(args, "output", i)); i++)
        if (place_among(path, names, VGK_COUNT(names)) < VGK_COUNT(names))
            return true;
    return false;
}
