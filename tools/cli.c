#include "help.h"
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 96, FIRST_LONG_CODE = 256, OPERAND_CODE = 1 };

struct parser {
    const struct cli_option *options[MAX_OPTIONS];
    struct option table[MAX_OPTIONS + 2];
    size_t option_count;
    char **operands;
    struct cli_given *given;
    struct cli_args args;
    bool wants_help;
};

static void list_options(struct parser *parser, const struct cli_command *command) {
    for (size_t i = 0; i < VGK_COUNT(command->options); i++) {
        const struct cli_option *option = command->options[i];
        for (; option && option->name && parser->option_count < MAX_OPTIONS; option++) {
            int code = FIRST_LONG_CODE + (int)parser->option_count;
            parser->table[parser->option_count] = (struct option){
                option->name, option->value ? required_argument : no_argument, nullptr, code};
            parser->options[parser->option_count++] = option;
        }
    }
    parser->table[parser->option_count] = (struct option){"help", no_argument, nullptr, 'h'};
}

/* By the word as typed. getopt_long also takes abbreviations, but a script that used one would
 * break when an option is added, and --color would silently pass for --colors. */
static const struct cli_option *find_option(const struct parser *parser, const char *word) {
    const char *name = word[1] == 'o' ? "output" : word[1] == '-' ? word + 2 : "";
    size_t size = strcspn(name, "=");
    for (size_t i = 0; i < parser->option_count; i++) {
        const char *known = parser->options[i]->name;
        if (strlen(known) == size && strncmp(known, name, size) == 0)
            return parser->options[i];
    }
    return nullptr;
}

static bool refuse_option(const struct parser *parser, const char *word, struct vgk_error *error) {
    char dashed[MAX_OPTIONS][32];
    const char *known[MAX_OPTIONS] = {};
    for (size_t i = 0; i < parser->option_count; i++) {
        snprintf(dashed[i], sizeof dashed[i], "--%s", parser->options[i]->name);
        known[i] = dashed[i];
    }
    return vgk_fail_unknown(error, "option", word, known, parser->option_count);
}

static bool take_option(struct parser *parser, int code, const char *word,
                        struct vgk_error *error) {
    const struct cli_option *option = find_option(parser, word);
    if (!option)
        return refuse_option(parser, word, error);
    if (code == ':')
        return vgk_fail(error, "%s needs a value: %s", word, option->value);
    if (code == '?')
        return vgk_fail(error, "--%s takes no value", option->name);
    parser->given[parser->args.given_count++] = (struct cli_given){option, optarg ? optarg : ""};
    return true;
}

static bool parse(struct parser *parser, int argc, char **argv, struct vgk_error *error) {
    opterr = 0;
    for (;;) {
        const char *word = optind < argc ? argv[optind] : "";
        int code = getopt_long(argc, argv, "-:ho:", parser->table, nullptr);
        if (code == -1)
            break;
        if (code == OPERAND_CODE)
            parser->operands[parser->args.operand_count++] = optarg;
        else if (code == 'h')
            parser->wants_help = true;
        else if (!take_option(parser, code, word, error))
            return false;
    }
    while (optind < argc)
        parser->operands[parser->args.operand_count++] = argv[optind++];
    return true;
}

static bool count_operands(const struct cli_command *command, const struct cli_args *args,
                           struct vgk_error *error) {
    if (args->operand_count < command->min_operands)
        vgk_fail(error, "vgakit %s: an argument is missing", command->name);
    else if (args->operand_count > command->max_operands)
        vgk_fail(error, "vgakit %s: unexpected argument '%s'", command->name,
                 args->operands[command->max_operands]);
    else
        return true;
    return vgk_hint(error, "usage: vgakit %s %s", command->name, command->usage);
}

/* The claim also stops an output that is the file which the shell redirects to. */
static bool keep_stdout_for_json(const struct cli_args *args, struct vgk_error *error) {
    if (!cli_has(args, "json"))
        return true;
    if (!cli_output_takes_stdout(args))
        return vgk_outputs_claim(args->outputs, "-", error);
    vgk_fail(error, "--json and -o both want standard output");
    return vgk_hint(error, "give -o a file");
}

static enum cli_status parse_and_run(struct parser *parser, const struct cli_command *command,
                                     int argc, char **argv, struct vgk_error *error) {
    list_options(parser, command);
    if (!parse(parser, argc, argv, error))
        return CLI_FAILED;
    if (parser->wants_help) {
        help_print_command(command);
        return CLI_OK;
    }
    if (!count_operands(command, &parser->args, error) ||
        !keep_stdout_for_json(&parser->args, error))
        return CLI_FAILED;
    return command->run(&parser->args, error);
}

enum cli_status cli_run(const struct cli_command *command, int argc, char **argv) {
    struct vgk_error error = {};
    struct parser parser = {.operands = calloc((size_t)argc, sizeof *parser.operands),
                            .given = calloc((size_t)argc, sizeof *parser.given)};
    parser.args = (struct cli_args){
        .operands = parser.operands, .given = parser.given, .outputs = vgk_outputs_new(&error)};
    enum cli_status status = CLI_FAILED;
    if (parser.operands && parser.given && parser.args.outputs)
        status = parse_and_run(&parser, command, argc, argv, &error);
    else
        vgk_fail_memory(&error);
    vgk_outputs_free(parser.args.outputs);
    free(parser.operands);
    free(parser.given);
    if (status != CLI_FAILED)
        return status;
    if (!error.hint[0])
        vgk_hint(&error, "see 'vgakit %s --help'", command->name);
    return cli_print_error(&error);
}
