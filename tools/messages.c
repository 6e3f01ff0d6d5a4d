#include "cli.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>

enum { BAR_COLUMNS = 30 };

static struct {
    double next_s;
    bool started, shown;
} progress;

enum cli_status cli_print_error(const struct vgk_error *error) {
    cli_progress_end();
    fprintf(stderr, "%s\n", error->message);
    if (error->hint[0])
        fprintf(stderr, "  hint: %s\n", error->hint);
    return CLI_FAILED;
}

void cli_note(const char *format, ...) {
    cli_progress_end();
    va_list values;
    va_start(values, format);
    fputs("note: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
}

bool cli_print_json(json_t *object, struct vgk_error *error) {
    if (!object)
        return vgk_fail_memory(error);
    cli_progress_end();
    bool written = json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
                   putchar('\n') != EOF && fflush(stdout) == 0;
    json_decref(object);
    return written || vgk_fail_errno(error, "standard output", "write");
}

json_t *cli_json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (!ascii)
        return string;
    /* JSON cannot hold bytes that are not UTF-8. */
    for (char *at = ascii; *at; at++) {
        if ((unsigned char)*at > 0x7F)
            *at = '?';
    }
    string = json_string(ascii);
    free(ascii);
    return string;
}

bool cli_use_color(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return vgk_os_is_terminal(stream) && !(refusal && *refusal);
}

void cli_progress(double fraction, uint64_t frames) {
    double now_s = vgk_os_seconds();
    if (!progress.started)
        progress.next_s = now_s + 0.5;
    progress.started = true;
    if (now_s < progress.next_s)
        return;
    progress.next_s = now_s + 0.1;
    if (!vgk_os_is_terminal(stderr))
        return;
    progress.shown = true;
    fputs("\r\033[K", stderr);
    if (fraction >= 0)
        fprintf(stderr, "[%-*.*s] %3.0f%%  ", BAR_COLUMNS, (int)(fraction * BAR_COLUMNS),
                "##############################", fraction * 100);
    fprintf(stderr, "%" PRIu64 " frames", frames);
}

void cli_progress_end(void) {
    if (progress.shown)
        fputs("\r\033[K", stderr);
    progress.shown = false;
}
