/* A memory as a C array. */
#ifndef VGAKIT_HDL_ROM_HEADER_H
#define VGAKIT_HDL_ROM_HEADER_H

#include <vgakit/memory_file.h>

void vgk_rom_header_write(FILE *file, const struct vgk_memory *memory, const char *path);

#endif
