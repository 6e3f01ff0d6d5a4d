/* The monitor for a testbench that steps a design one clock at a time, as Verilator's do:
 *
 *     vgk_probe_desc vga = {.clock_hz = 25175000, .color_bits = {4, 4, 4}, .output = "frame.png"};
 *     vgk_probe probe = vgk_probe_open(&vga);
 *     for (...) { ...; vgk_probe_clock(&probe, top.hs, top.vs, top.red, top.green, top.blue); }
 *     return vgk_probe_close(&probe, stdout);
 *
 * A clock costs the testbench about 25 instructions. A second thread takes the clocks in batches,
 * finds the changes, and runs the monitor. The first error is kept until the end, and later clocks
 * are dropped, so no call but the last needs a check. Use a probe from one thread at a time. */
#ifndef VGAKIT_PROBE_H
#define VGAKIT_PROBE_H

#include <vgakit/pins.h>
#include <vgakit/report.h>

VGK_BEGIN_DECLS

struct vgk_probe_desc {
    uint64_t clock_hz; /* how often the real design is clocked; 0 takes the mode's word for it */
    uint8_t color_bits[3];  /* red, green and blue, each up to 8 */
    const char *output;     /* "frame.png", "f%03d.png", "run.gif" or NULL; see recording.h */
    const char *mode;       /* judge against this mode, as vgk_mode_parse reads it; NULL detects */
    enum vgk_enable enable; /* what the signal given to vgk_probe_enable is */
};

/* What follows belongs to the calls below. Color and the other pins are kept apart, because the
 * others change rarely, and can then be passed over many clocks at a time. */
enum { VGK_PROBE_BATCH = 1 << 18, VGK_PROBE_PREFETCH = 128 };

struct vgk_probe_controls {
    uint8_t hsync, enable, vsync, unused; /* side by side, the syncs would be shifted together */
};

struct vgk_probe_batch {
    uint32_t colors[VGK_PROBE_BATCH + VGK_PROBE_PREFETCH]; /* a byte a channel, not widened */
    struct vgk_probe_controls controls[VGK_PROBE_BATCH + VGK_PROBE_PREFETCH];
};

struct vgk_probe {
    struct vgk_probe_batch *batch; /* NULL after an error */
    size_t count;
    struct vgk_probe_run *run;
};

VGK_API struct vgk_probe vgk_probe_open(const struct vgk_probe_desc *desc);

/* Hands over the batch and starts another. vgk_probe_clock calls it. False after an error. */
VGK_API bool vgk_probe_flush(struct vgk_probe *probe);

/* Call this once in each period of the design's input clock, with the levels on the pins. A sync
 * is high unless it is 0. */
static inline void vgk_probe_clock(struct vgk_probe *probe, uint8_t hsync, uint8_t vsync,
                                   uint8_t red, uint8_t green, uint8_t blue) {
    struct vgk_probe_batch *batch = probe->batch;
    size_t at = probe->count;
    if (!batch)
        return;
#if defined(__GNUC__)
    /* The other core had this memory last. */
    __builtin_prefetch(&batch->colors[at + VGK_PROBE_PREFETCH], 1);
    __builtin_prefetch(&batch->controls[at + VGK_PROBE_PREFETCH], 1);
#endif
    batch->colors[at] = (uint32_t)red << 16 | (uint32_t)green << 8 | blue;
    batch->controls[at].hsync = hsync;
    batch->controls[at].vsync = vsync;
    /* The call comes last, or the levels would go through the stack to outlive it. */
    probe->count = at + 1;
    if (probe->count == VGK_PROBE_BATCH)
        vgk_probe_flush(probe);
}

/* Where the desc has an enable, call this before each vgk_probe_clock. 0 blanks the picture. */
static inline void vgk_probe_enable(struct vgk_probe *probe, uint8_t enable) {
    if (probe->batch)
        probe->batch->controls[probe->count].enable = enable;
}

/* Either of these ends the run, saves its pictures and releases the probe. vgk_probe_close also
 * writes the report or the error to the file, and returns an exit status: 0 for pass or warn, 1 for
 * fail, 2 for an error. */
VGK_API bool vgk_probe_finish(struct vgk_probe *probe, struct vgk_report *report,
                              struct vgk_error *error);
VGK_API int vgk_probe_close(struct vgk_probe *probe, FILE *file);

VGK_END_DECLS

#endif
