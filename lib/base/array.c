#include "base/array.h"
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool vgk_array_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_bytes,
                       struct vgk_error *error) {
    if (needed <= *capacity)
        return true;
    if (needed > SIZE_MAX / 2 / item_bytes)
        return vgk_fail_memory(error);
    size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    void *items;
    memcpy(&items, items_address, sizeof items);
    void *moved = realloc(items, grown * item_bytes);
    if (!moved)
        return vgk_fail_memory(error);
    memcpy(items_address, &moved, sizeof moved);
    *capacity = grown;
    return true; // NOLINT(clang-analyzer-unix.Malloc): stored through items_address
}

char *vgk_format(struct vgk_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(nullptr, 0, format, values);
    va_end(values);
    char *text = length < 0 ? nullptr : malloc((size_t)length + 1);
    if (!text) {
        vgk_fail_memory(error);
        return nullptr;
    }
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}
