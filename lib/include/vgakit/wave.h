/* Reads a waveform file of any known format as changes of the video pins, in one pass. */
#ifndef VGAKIT_WAVE_H
#define VGAKIT_WAVE_H

#include <vgakit/pins.h>

VGK_BEGIN_DECLS

struct vgk_wave;

struct vgk_wave_signal {
    const char *name; /* with its scopes: "tb.dut.red" */
    int width;
};

/* Reads the header of a file, or of standard input for "-". The content decides the format. */
VGK_API struct vgk_wave *vgk_wave_open(const char *path, struct vgk_error *error);
VGK_API void vgk_wave_close(struct vgk_wave *wave);

VGK_API size_t vgk_wave_signal_count(const struct vgk_wave *wave);
VGK_API struct vgk_wave_signal vgk_wave_signal_at(const struct vgk_wave *wave, size_t index);

/* Finds the video signals that are not named in the request, which may be NULL. The chosen names
 * live as long as the wave. A packed color is named as its red, green and blue slices. */
VGK_API bool vgk_wave_choose(struct vgk_wave *wave, const struct vgk_pin_names *request,
                             struct vgk_pin_names *chosen, struct vgk_pins_info *info,
                             struct vgk_error *error);

/* Sends the chosen signals' changes to the sink, on the calling thread, to the file's end. */
VGK_API bool vgk_wave_read(struct vgk_wave *wave, vgk_pins_sink *sink, void *user,
                           struct vgk_error *error);

/* The part of the file that has been read, from 0 to 1, or negative where its size is unknown. */
VGK_API double vgk_wave_progress(const struct vgk_wave *wave);

/* What the user should know, such as that the file was cut off. NULL past the last note. */
VGK_API const char *vgk_wave_note(const struct vgk_wave *wave, size_t index);

VGK_END_DECLS

#endif
