#include "cli.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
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
