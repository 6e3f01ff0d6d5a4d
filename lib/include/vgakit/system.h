/* Any of the four reference systems behind one set of calls, with its inputs by name. A system is a
 * plain struct that may be copied. Part of vgakit-core. */
#ifndef VGAKIT_SYSTEM_H
#define VGAKIT_SYSTEM_H

#include <vgakit/mode.h>
#include <vgakit/mole.h>
#include <vgakit/osmosis.h>
#include <vgakit/script.h>
#include <vgakit/ship.h>
#include <vgakit/snake.h>

VGK_BEGIN_DECLS

#define VGK_SYSTEM_MAX_WIDTH VGK_SHIP_WIDTH

enum vgk_system_id {
    VGK_SYSTEM_MOLE,
    VGK_SYSTEM_SHIP,
    VGK_SYSTEM_OSMOSIS,
    VGK_SYSTEM_SNAKE,
    VGK_SYSTEM_COUNT,
};

struct vgk_system_info {
    const char *name;
    const char *mode; /* for vgk_mode_find */
    const struct vgk_script_input *inputs;
    size_t input_count;
    uint32_t clock_hz; /* a multiple of the pixel clock */
    int width, height;
    bool has_sound;
};

struct vgk_system {
    enum vgk_system_id id;
    union {
        struct vgk_mole mole;
        struct vgk_ship ship;
        struct vgk_osmosis osmosis;
        struct vgk_snake snake;
    } as;
};

VGK_API const struct vgk_system_info *vgk_system_describe(enum vgk_system_id id);

VGK_API void vgk_system_init(struct vgk_system *system, enum vgk_system_id id);
VGK_API void vgk_system_advance(struct vgk_system *system, uint64_t clocks);

/* An input goes by its place in the info's list, and a value must be in its range. */
VGK_API void vgk_system_set_input(struct vgk_system *system, size_t input, unsigned value);
VGK_API unsigned vgk_system_input(const struct vgk_system *system, size_t input);

VGK_API vgk_rgb444 vgk_system_pixel(const struct vgk_system *system, int x, int y);
VGK_API void vgk_system_row(const struct vgk_system *system, int y, vgk_rgb444 *row);

/* Fills width * height pixels. It needs a row of the widest system, 2 KiB, on the stack. */
VGK_API void vgk_system_frame(const struct vgk_system *system, vgk_argb *pixels);

/* The ship's has no LEDs and no digits. */
VGK_API struct vgk_panel vgk_system_panel(const struct vgk_system *system);

/* The audio pin as a sample: a quarter of full scale up or down, and 0 with the amplifier off. */
VGK_API int16_t vgk_system_sound(const struct vgk_system *system);

VGK_END_DECLS

#endif
