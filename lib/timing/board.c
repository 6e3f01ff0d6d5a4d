#include "timing/scan.h"
#include <vgakit/board.h>

static const struct vgk_board boards[] = {
#include "board_rows.h"
};

static const struct vgk_block_ram block_rams[] = {
#include "block_ram_rows.h"
};

static const struct {
    uint8_t board;
    struct vgk_port port;
} ports[] = {
#include "port_rows.h"
};

const struct vgk_board *vgk_board_find(const char *name) {
    for (size_t i = 0; name && i < VGK_COUNT(boards); i++)
        if (vgk_scan_is_name(name, boards[i].name))
            return &boards[i];
    return NULL;
}

size_t vgk_board_count(void) {
    return VGK_COUNT(boards);
}

const struct vgk_board *vgk_board_at(size_t index) {
    return index < VGK_COUNT(boards) ? &boards[index] : NULL;
}

const struct vgk_block_ram *vgk_block_ram(enum vgk_ram_kind kind) {
    return &block_rams[kind];
}

const struct vgk_port *vgk_board_port_at(const struct vgk_board *board, size_t index) {
    for (size_t i = 0; i < VGK_COUNT(ports); i++)
        if (vgk_scan_is_name(board->name, boards[ports[i].board].name) && index-- == 0)
            return &ports[i].port;
    return NULL;
}

const struct vgk_port *vgk_board_port(const struct vgk_board *board, enum vgk_port_role role) {
    const struct vgk_port *port;
    for (size_t i = 0; (port = vgk_board_port_at(board, i)); i++)
        if (port->role == role)
            break;
    return port;
}
