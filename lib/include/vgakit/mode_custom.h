/* Modes that are not in the table: from VESA's formulas, in exact arithmetic, or from an X11
 * modeline. Formulas give progressive modes without margins. Part of vgakit-core. */
#ifndef VGAKIT_MODE_CUSTOM_H
#define VGAKIT_MODE_CUSTOM_H

#include <vgakit/mode.h>

VGK_BEGIN_DECLS

#define VGK_MODE_MAX_TOTAL 32767
#define VGK_MODE_MAX_REFRESH_HZ 1000

/* Why there is no mode: a figure that is out of its range, or text that cannot be read. */
struct vgk_mode_problem {
    const char *what;        /* "horizontal front porch", or what the text should have held */
    const char *unread;      /* where reading stopped, or NULL if a figure is the problem */
    int64_t value, min, max; /* of the figure */
};

enum vgk_formula {
    VGK_FORMULA_CVT,
    VGK_FORMULA_CVT_RB,
    VGK_FORMULA_CVT_RB2,
    VGK_FORMULA_GTF,
};

/* "cvt", "cvt-rb", "cvt-rb2" or "gtf", and NULL past the last. */
VGK_API const char *vgk_formula_name(enum vgk_formula formula);

/* All but CVT-RB2 bring the width to a multiple of 8. CVT-RB2 takes a video rate, such as 59.94 Hz,
 * as the whole rate above it with a clock that is 1000/1001 as fast. GTF's clock is rounded to
 * the kilohertz. */
struct vgk_formula_desc {
    enum vgk_formula formula;
    uint32_t width, height, refresh_millihz;
};

VGK_API bool vgk_mode_calculate(const struct vgk_formula_desc *desc, struct vgk_mode *mode,
                                struct vgk_mode_problem *problem);

/* The word Modeline, the name and # comments are optional, and a sync with no flag is negative.
 * DoubleScan doubles the vertical figures, as it does on the wire. A modeline with the figures of
 * a mode in the table gives that mode. Any other is named after its size and rate. */
VGK_API bool vgk_mode_read_modeline(const char *text, struct vgk_mode *mode,
                                    struct vgk_mode_problem *problem);

VGK_END_DECLS

#endif
