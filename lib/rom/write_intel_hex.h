/* Intel HEX as Quartus has it: a word a record, high byte first, and addresses that count words. */
#ifndef VGAKIT_ROM_WRITE_INTEL_HEX_H
#define VGAKIT_ROM_WRITE_INTEL_HEX_H

#include <stdio.h>
#include <vgakit/words.h>

/* Fails, before it writes, where a word is too wide for a record. */
bool vgk_write_intel_hex(FILE *file, const struct vgk_words *words, struct vgk_error *error);

#endif
