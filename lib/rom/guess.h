/* Guesses that palettes share with pictures. */
#ifndef VGAKIT_ROM_GUESS_H
#define VGAKIT_ROM_GUESS_H

#include <vgakit/layout.h>

/* The likeliest format for words of one color each, or false where none has that many bits. */
bool vgk_guess_color(const struct vgk_words *words, struct vgk_color_format *format);

#endif
