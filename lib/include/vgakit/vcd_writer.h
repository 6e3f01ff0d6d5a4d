/* Writes changes of the video pins as a VCD with the signals hsync, vsync, red, green and blue. */
#ifndef VGAKIT_VCD_WRITER_H
#define VGAKIT_VCD_WRITER_H

#include <stdio.h>
#include <vgakit/pins.h>

VGK_BEGIN_DECLS

struct vgk_vcd_desc {
    unsigned color_bits;     /* a channel, 1 to 8 */
    uint64_t pixel_clock_hz; /* adds the signal clk, which rises at time 0; 0 for no clock */
    bool with_enable;        /* adds the signal de */
};

struct vgk_vcd_writer;

VGK_API struct vgk_vcd_writer *vgk_vcd_writer_new(FILE *file, const struct vgk_vcd_desc *desc,
                                                  struct vgk_error *error);

/* A vgk_pins_sink. Ticks are picoseconds: pixel N starts at vgk_vcd_pixel_ps(N, pixel_clock_hz). */
VGK_API bool vgk_vcd_writer_feed(void *writer, const struct vgk_pins *changes, size_t count,
                                 struct vgk_error *error);
VGK_API uint64_t vgk_vcd_pixel_ps(uint64_t pixel, uint64_t pixel_clock_hz);

/* Writes what is buffered, and frees the writer. NULL is allowed. The file stays open, and
 * ferror tells whether this last write failed. */
VGK_API void vgk_vcd_writer_close(struct vgk_vcd_writer *writer);

VGK_END_DECLS

#endif
