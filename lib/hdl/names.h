/* Makes users' text safe to stand in generated Verilog, SystemVerilog, VHDL and C. */
#ifndef VGAKIT_HDL_NAMES_H
#define VGAKIT_HDL_NAMES_H

#include <stddef.h>

constexpr int VGK_NAME_BYTES = 128;

/* An identifier that is legal in all four languages, is a keyword in none, and is none of the
 * `taken` names (a list that ends with nullptr, or nullptr), whatever their letter case. */
void vgk_identifier(char name[VGK_NAME_BYTES], const char *text, const char *const *taken);

/* The same, from a path's file name without its extension. */
void vgk_identifier_from_path(char name[VGK_NAME_BYTES], const char *path,
                              const char *const *taken);

/* One line that cannot end, continue or open a comment in those languages, Tcl or Make. */
void vgk_comment_text(char *comment, size_t size, const char *text);

#endif
