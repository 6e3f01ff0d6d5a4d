/* Boards: their clock, color depth, block RAM and video pins. Part of vgakit-core, but for
 * vgk_board_parse, which is in the hosted library. */
#ifndef VGAKIT_BOARD_H
#define VGAKIT_BOARD_H

#include <vgakit/error.h>
#include <vgakit/pll.h>

VGK_BEGIN_DECLS

enum vgk_toolchain {
    VGK_TOOLCHAIN_VIVADO,
    VGK_TOOLCHAIN_QUARTUS,
    VGK_TOOLCHAIN_ICESTORM,
    VGK_TOOLCHAIN_TRELLIS,
    VGK_TOOLCHAIN_GOWIN,
    VGK_TOOLCHAIN_TINYTAPEOUT,
    VGK_TOOLCHAIN_PICO,
};

enum vgk_video {
    VGK_VIDEO_VGA,
    VGK_VIDEO_LCD,     /* parallel RGB with a clock and data enable */
    VGK_VIDEO_DIGITAL, /* DVI or HDMI only */
};

enum vgk_ram_kind {
    VGK_RAM_NONE, /* an ASIC or a microcontroller */
    VGK_RAM_RAMB36,
    VGK_RAM_RAMB18,
    VGK_RAM_EBR, /* ECP5 */
    VGK_RAM_BSRAM,
    VGK_RAM_M9K,
    VGK_RAM_M10K,
    VGK_RAM_ICE40,
};

struct vgk_board {
    char name[16]; /* as users type it */
    char title[40];
    char part[24];
    uint32_t oscillator_hz; /* 0 where the clock comes from outside, as on Tiny Tapeout */
    enum vgk_pll_family pll;
    enum vgk_toolchain toolchain;
    enum vgk_video video;
    enum vgk_ram_kind ram;
    uint16_t ram_count;
    uint8_t red_bits, green_bits, blue_bits;
    bool clock_on_pll_pad; /* an iCE40 then needs SB_PLL40_PAD */
};

/* Letter case, spaces, hyphens and underscores are ignored. NULL if there is no such board. */
VGK_API const struct vgk_board *vgk_board_find(const char *name);

/* The same, with an error that suggests the nearest names. */
VGK_API const struct vgk_board *vgk_board_parse(const char *name, struct vgk_error *error);

VGK_API size_t vgk_board_count(void);
VGK_API const struct vgk_board *vgk_board_at(size_t index);

struct vgk_ram_shape {
    uint16_t depth, width;
};

struct vgk_block_ram {
    char name[8]; /* the vendor's, such as "M9K" */
    uint32_t bits;
    enum vgk_ram_kind half; /* what each half is, where a block splits in two */
    int shape_count;
    struct vgk_ram_shape shapes[7];
};

VGK_API const struct vgk_block_ram *vgk_block_ram(enum vgk_ram_kind kind);

enum vgk_port_role {
    VGK_PORT_CLOCK,
    VGK_PORT_RED,
    VGK_PORT_GREEN,
    VGK_PORT_BLUE,
    VGK_PORT_HSYNC,
    VGK_PORT_VSYNC,
    VGK_PORT_DAC_CLOCK, /* the pixel clock, for a video DAC or a panel */
    VGK_PORT_ACTIVE,    /* data enable, or a DAC's BLANK_N */
    VGK_PORT_LOW,       /* held at 0 */
};

/* A top-level port, under the board maker's name. */
struct vgk_port {
    enum vgk_port_role role;
    char name[16];
    bool split; /* each bit is a port of its own: the name, then the bit's number */
    uint8_t width;
    char pins[8][5];      /* from bit 0 up */
    char io_standard[12]; /* empty where the maker states none */
};

/* A board's ports in turn, and NULL after the last. Digital video has none. */
VGK_API const struct vgk_port *vgk_board_port_at(const struct vgk_board *board, size_t index);

/* NULL if the board has no such port. */
VGK_API const struct vgk_port *vgk_board_port(const struct vgk_board *board,
                                              enum vgk_port_role role);

VGK_END_DECLS

#endif
