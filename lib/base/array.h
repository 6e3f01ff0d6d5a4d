/* Growing arrays and allocated text. */
#ifndef VGAKIT_BASE_ARRAY_H
#define VGAKIT_BASE_ARRAY_H

#include <vgakit/error.h>

/* Makes room for `needed` items. `items_address` points to the array's pointer, which may be
 * nullptr, and is left alone on failure. The capacity at least doubles. */
bool vgk_array_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_bytes,
                       struct vgk_error *error);

#define VGK_RESERVE(items, capacity, needed, error)                                                \
    ((needed) <= (capacity) ||                                                                     \
     vgk_array_reserve(&(items), &(capacity), (needed), sizeof *(items), (error)))

/* printf into a new string, which the caller frees. */
char *vgk_format(struct vgk_error *error, const char *format, ...) VGK_PRINTF(2, 3);

#endif
