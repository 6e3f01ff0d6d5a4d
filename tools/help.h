/* The text of --help. The man pages and shell completion are derived from it. */
#ifndef VGAKIT_TOOLS_HELP_H
#define VGAKIT_TOOLS_HELP_H

#include "cli.h"

void help_print_command(const struct cli_command *command);
void help_print_overview(FILE *stream, const struct cli_command *const *commands);

#endif
