/* What the user should know about how a file was read. */
#ifndef VGAKIT_WAVE_NOTES_H
#define VGAKIT_WAVE_NOTES_H

#include <stdio.h>
#include <vgakit/error.h>

/* There is a place for each kind of note, and each comes once at most. */
struct vgk_notes {
    size_t count;
    char at[8][VGK_ERROR_BYTES];
};

#define VGK_NOTE(notes, ...)                                                                       \
    ((notes)->count < VGK_COUNT((notes)->at)                                                       \
         ? (void)snprintf((notes)->at[(notes)->count++], VGK_ERROR_BYTES, __VA_ARGS__)             \
         : (void)0)

#endif
