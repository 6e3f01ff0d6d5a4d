/* What every subcommand shares: its option table, parsed arguments, and messages. */
#ifndef VGAKIT_TOOLS_CLI_H
#define VGAKIT_TOOLS_CLI_H

#include <jansson.h>
#include <stdint.h>
#include <vgakit/error.h>
#include <vgakit/output.h>

enum cli_status {
    CLI_OK = 0,
    CLI_WRONG = 1,  /* a signal that is wrong, or a clock out of reach */
    CLI_FAILED = 2, /* bad usage, or input or output that failed */
};

/* --help, the man pages and shell completion all come from these tables. A table ends with {}. */
struct cli_option {
    const char *name;  /* without the dashes; "output" is also -o */
    const char *value; /* "FILE", "N" or choices such as "hex|bin"; nullptr for a flag */
    const char *help;
};

struct cli_given {
    const struct cli_option *option;
    const char *text;
};

struct cli_args {
    char *const *operands;
    size_t operand_count;
    const struct cli_given *given;
    size_t given_count;
    struct vgk_outputs *outputs; /* the command commits them; what it does not is discarded */
};

struct cli_command {
    const char *name;
    const char *summary;     /* a few words, lower case */
    const char *usage;       /* what follows the name: "FILE... [OPTION]..." */
    const char *description; /* paragraphs, each on one line; --help wraps them */
    const char *examples;    /* one a line: "vgakit mode vga  # what it does" */
    const struct cli_option *options[4];
    size_t min_operands, max_operands;
    /* With CLI_FAILED, the error is printed. */
    enum cli_status (*run)(const struct cli_args *args, struct vgk_error *error);
};

/* Parses a subcommand's arguments, answers --help, runs it and reports its error. With --json, no
 * output can have standard output. */
enum cli_status cli_run(const struct cli_command *command, int argc, char **argv);
enum cli_status cli_print_error(const struct vgk_error *error);

bool cli_has(const struct cli_args *args, const char *name);

/* The option's last value, or its nth. nullptr where there is none. */
const char *cli_text(const struct cli_args *args, const char *name);
const char *cli_nth(const struct cli_args *args, const char *name, size_t index);

/* These leave the value as it is where the option was not given. */
bool cli_int(const struct cli_args *args, const char *name, int min, int max, int *value,
             struct vgk_error *error);
bool cli_hz(const struct cli_args *args, const char *name, uint64_t *hz, struct vgk_error *error);
bool cli_time_ps(const struct cli_args *args, const char *name, uint64_t *time_ps,
                 struct vgk_error *error);

/* The value's place among the table's "a|b|c", whatever its letter case. */
bool cli_choice(const struct cli_args *args, const char *name, int *index, struct vgk_error *error);

/* An output's format: its extension, or --to for "-" and names with no known extension.
 * The result is an index into formats. With a single format, a name with no extension needs no
 * --to. */
bool cli_output_format(const struct cli_args *args, const char *path, const char *const *formats,
                       size_t format_count, size_t *index, struct vgk_error *error);

/* True where an -o names standard output, which then has no room for an answer. */
bool cli_output_takes_stdout(const struct cli_args *args);

/* Prints one object on standard output and releases it. nullptr is reported as lack of memory. */
bool cli_print_json(json_t *object, struct vgk_error *error);

/* A JSON string from any bytes, or null from nullptr. */
json_t *cli_json_text(const char *text);

/* These take both references and return the first. Lack of memory is nullptr, in and out. */
json_t *cli_json_append(json_t *array, json_t *item);
json_t *cli_json_merge(json_t *object, json_t *more);

/* "note: ..." on standard error. */
void cli_note(const char *format, ...) VGK_PRINTF(1, 2);

/* True on a terminal, unless NO_COLOR is set. */
bool cli_use_color(FILE *stream);

/* A line on a terminal's standard error, once a run has taken half a second. A negative fraction
 * shows no bar. cli_progress_end erases it. */
void cli_progress(double fraction, uint64_t frames);
void cli_progress_end(void);

#endif
