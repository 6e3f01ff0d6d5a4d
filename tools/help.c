#include "help.h"
#include <string.h>

enum { PAGE_COLUMNS = 100, OPTION_COLUMNS = 28 };

/* Starts at the given column, and indents the lines that follow to it. */
static void print_wrapped(const char *text, int indent) {
    int column = indent;
    while (*text) {
        int size = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + size > PAGE_COLUMNS)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", size, text);
        text += size;
        if (*text == '\n' && text[1])
            column = printf("\n%*s", indent, "") - 1;
        text += *text != '\0';
    }
    putchar('\n');
}

static void print_option(const struct cli_option *option) {
    bool lettered = strcmp(option->name, "output") == 0 || strcmp(option->name, "help") == 0;
    int column = lettered ? printf("  -%c, ", option->name[0]) : printf("      ");
    column += printf("--%s%s%s", option->name, option->value ? " " : "",
                     option->value ? option->value : "");
    if (column + 2 > OPTION_COLUMNS)
        column = printf("\n") - 1;
    printf("%*s", OPTION_COLUMNS - column, "");
    print_wrapped(option->help, OPTION_COLUMNS);
}

void help_print_command(const struct cli_command *command) {
    printf("Usage: vgakit %s %s\n\n", command->name, command->usage);
    print_wrapped(command->description, 0);
    puts("\nOptions:");
    for (size_t i = 0; i < VGK_COUNT(command->options); i++) {
        for (const struct cli_option *option = command->options[i]; option && option->name;
             option++)
            print_option(option);
    }
    print_option(&(struct cli_option){"help", nullptr, "print this text"});
    puts("\nExamples:");
    for (const char *line = command->examples; *line; line += strspn(line, "\n")) {
        int size = (int)strcspn(line, "\n");
        printf("  %.*s\n", size, line);
        line += size;
    }
}

void help_print_overview(FILE *stream, const struct cli_command *const *commands) {
    fputs(
        "Usage: vgakit COMMAND [ARGUMENT]...\n\n"
        "Takes an FPGA video project from artwork to a verified signal, with no board or monitor.\n"
        "'vgakit COMMAND --help' gives a command's options and examples.\n\nCommands:\n",
        stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-9s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nOptions:\n"
          "  -h, --help                print this text\n"
          "      --version             print the version\n"
          "\nExit status:\n"
          "  0  success\n"
          "  1  a signal that was read and is wrong, or a clock out of reach\n"
          "  2  bad usage, or input or output that failed\n"
          "\nExamples:\n"
          "  vgakit rom rocket.png -o rocket.mem -o rocket_rom.v  # sprite art to a ROM\n"
          "  vgakit signal 640x480@60 -o - | vgakit check -  # judge a waveform\n"
          "  vgakit mode 1024x768@60  # a mode's numbers\n",
          stream);
}
