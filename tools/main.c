#include "commands.h"
#include "help.h"
#include <string.h>
#include <vgakit/os.h>

#define COMMAND(name) extern const struct cli_command name##_command;
COMMANDS
#undef COMMAND

#define COMMAND(name) &name##_command,
static const struct cli_command *const commands[] = {COMMANDS nullptr};

static enum cli_status run_command(const char *name, int argc, char **argv) {
    const char *names[VGK_COUNT(commands)] = {};
    size_t count = 0;
    for (; commands[count]; count++) {
        names[count] = commands[count]->name;
        if (strcmp(names[count], name) == 0)
            return cli_run(commands[count], argc, argv);
    }
    struct vgk_error error;
    vgk_fail_unknown(&error, name[0] == '-' ? "option or command" : "command", name, names, count);
    return cli_print_error(&error);
}

static enum cli_status dispatch(int argc, char **argv) {
    if (argc < 2) {
        help_print_overview(stderr, commands);
        return CLI_FAILED;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2)
        return run_command(argv[2], 2, (char *[]){argv[2], "--help", nullptr});
    if (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
        strcmp(argv[1], "-h") == 0)
        help_print_overview(stdout, commands);
    else if (strcmp(argv[1], "--version") == 0)
        puts("vgakit " VGAKIT_VERSION);
    else
        return run_command(argv[1], argc - 1, argv + 1);
    return CLI_OK;
}

int main(int argc, char **argv) {
    vgk_os_handle_signals();
    enum cli_status status = dispatch(argc, argv);
    if (status != CLI_FAILED && (fflush(stdout) != 0 || ferror(stdout))) {
        struct vgk_error error;
        vgk_fail_errno(&error, "standard output", "write");
        status = cli_print_error(&error);
    }
    return (int)status;
}
