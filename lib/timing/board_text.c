#include <vgakit/board.h>

constexpr size_t MAX_BOARDS = 256;

const struct vgk_board *vgk_board_parse(const char *name, struct vgk_error *error) {
    const struct vgk_board *board = vgk_board_find(name);
    if (board)
        return board;
    const char *names[MAX_BOARDS] = {};
    size_t count = 0;
    for (; count < MAX_BOARDS && count < vgk_board_count(); count++)
        names[count] = vgk_board_at(count)->name;
    vgk_fail_unknown(error, "board", name, names, count);
    return nullptr;
}
