#include "project/ports.h"

enum { WHOLE = -1, TEXT_BYTES = 32 };

/* A port, or one bit of it. */
struct part {
    const struct vgk_port *port;
    int bit;
};

/* Past the last part, the port is nullptr. */
static struct part part_at(const struct vgk_board *board, bool by_pin, size_t index) {
    const struct vgk_port *port;
    for (size_t i = 0; (port = vgk_board_port_at(board, i)); i++) {
        bool in_bits = port->width > 1 && (by_pin || port->split);
        size_t count = in_bits ? port->width : 1;
        if (index < count)
            return (struct part){port, in_bits ? (int)index : WHOLE};
        index -= count;
    }
    return (struct part){nullptr, WHOLE};
}

static size_t part_count(const struct vgk_board *board, bool by_pin) {
    size_t count = 0;
    while (part_at(board, by_pin, count).port)
        count++;
    return count;
}

static const char *const sources[] = {
    [VGK_PORT_CLOCK] = "",
    [VGK_PORT_RED] = "red",
    [VGK_PORT_GREEN] = "green",
    [VGK_PORT_BLUE] = "blue",
    [VGK_PORT_HSYNC] = "hsync",
    [VGK_PORT_VSYNC] = "vsync",
    [VGK_PORT_DAC_CLOCK] = "pixel_clk",
    [VGK_PORT_ACTIVE] = "active",
    [VGK_PORT_LOW] = "1'b0",
};

/* Colors change on the rising edge of the pixel clock, and must be taken on the other. */
static const char *remark_on(const struct vgk_board *board, enum vgk_port_role role) {
    if (role != VGK_PORT_DAC_CLOCK)
        return "";
    return board->video == VGK_VIDEO_LCD ? "invert it for a panel that samples on the rising edge"
                                         : "the DAC then samples in the middle of each pixel";
}

static void fill_row(const struct vgk_board *board, bool by_pin, size_t index,
                     struct vgk_field *fields, char *scratch) {
    struct part part = part_at(board, by_pin, index);
    const struct vgk_port *port = part.port;
    if (!port)
        return;
    char *name = scratch, *source = name + TEXT_BYTES, *range = source + TEXT_BYTES;
    bool inverted = port->role == VGK_PORT_DAC_CLOCK && board->video == VGK_VIDEO_VGA;
    range[0] = '\0';
    if (part.bit == WHOLE) {
        snprintf(name, TEXT_BYTES, "%s", port->name);
        snprintf(source, TEXT_BYTES, "%s%s", inverted ? "!" : "", sources[port->role]);
        if (port->width > 1)
            snprintf(range, TEXT_BYTES, "[%d:0] ", port->width - 1);
    } else {
        snprintf(name, TEXT_BYTES, port->split ? "%s%d" : "%s[%d]", port->name, part.bit);
        snprintf(source, TEXT_BYTES, "%s[%d]", sources[port->role], part.bit);
    }
    *fields++ = VGK_TEXT("port", name);
    *fields++ = VGK_TEXT("source", source);
    *fields++ = VGK_TEXT("range", range);
    *fields++ = VGK_NUMBER("width", port->width);
    *fields++ = VGK_NUMBER("input", port->role == VGK_PORT_CLOCK);
    *fields++ = VGK_NUMBER("more", part_at(board, by_pin, index + 1).port != nullptr);
    *fields++ = VGK_TEXT("pin", port->pins[part.bit == WHOLE ? 0 : part.bit]);
    *fields++ = VGK_TEXT("standard", port->io_standard);
    *fields = VGK_TEXT("remark", remark_on(board, port->role));
}

static void port_row(const void *board, size_t index, struct vgk_field *fields, char *scratch) {
    fill_row(board, false, index, fields, scratch);
}

static void pin_row(const void *board, size_t index, struct vgk_field *fields, char *scratch) {
    fill_row(board, true, index, fields, scratch);
}

struct vgk_field vgk_port_rows(const char *name, const struct vgk_board *board) {
    return VGK_ROWS(name, part_count(board, false), port_row, board);
}

struct vgk_field vgk_pin_rows(const char *name, const struct vgk_board *board) {
    return VGK_ROWS(name, part_count(board, true), pin_row, board);
}
