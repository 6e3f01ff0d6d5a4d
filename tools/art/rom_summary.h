/* What vgakit rom says of its results: their sizes, and what they cost. */
#ifndef VGAKIT_TOOLS_ROM_SUMMARY_H
#define VGAKIT_TOOLS_ROM_SUMMARY_H

#include "art/rom_outputs.h"
#include <vgakit/board.h>

/* There is a ROM for each operand, which needs its sizes but not its words. The board may be
 * nullptr.
 */
void rom_summary_text(const struct rom_outputs *outputs, const struct vgk_rom *roms,
                      const struct vgk_board *board);
bool rom_summary_json(const struct rom_outputs *outputs, const struct vgk_rom *roms,
                      const struct vgk_board *board, struct vgk_error *error);

#endif
