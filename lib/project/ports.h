/* A board's ports and pins, as rows for templates. */
#ifndef VGAKIT_PROJECT_PORTS_H
#define VGAKIT_PROJECT_PORTS_H

#include "base/template.h"
#include <vgakit/board.h>

/* A row has port, range ("[3:0] " or empty), width, input, more (it is not the last), pin (the
 * lowest), standard, source (what drives it in the top module) and remark. */

/* A row for each port that a top module declares. */
struct vgk_field vgk_port_rows(const char *name, const struct vgk_board *board);

/* A row for each pin, whose port then reads like "VGA_R[2]". */
struct vgk_field vgk_pin_rows(const char *name, const struct vgk_board *board);

#endif
