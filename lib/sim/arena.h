/* The memory of one simulation, released all at once, and the way out when something fails.
 *
 * Reading a design takes thousands of small steps that can fail. They do not return errors: they
 * set the arena's error and jump back to vgk_arena_guard, which each public call goes through.
 * Whatever else must be released then (a process, a folder) is kept where vgk_sim_free finds it. */
#ifndef VGAKIT_SIM_ARENA_H
#define VGAKIT_SIM_ARENA_H

#include "base/template.h"
#include <setjmp.h>
#include <vgakit/error.h>

struct arena {
    struct block *blocks;
    jmp_buf *escape;
    struct vgk_error *error;
};

/* Runs the work, and returns false if it gave up. Guards may nest. */
bool vgk_arena_guard(struct arena *arena, void (*work)(void *), void *argument,
                     struct vgk_error *error);
void vgk_arena_free(struct arena *arena);

/* Gives up, with the error that is set, or with this hint and message. */
[[noreturn]] void vgk_arena_escape(struct arena *arena);
[[noreturn]] void vgk_give_up(struct arena *arena, const char *hint, const char *format, ...)
    VGK_PRINTF(3, 4);

static inline void vgk_require(struct arena *arena, bool succeeded) {
    if (!succeeded)
        vgk_arena_escape(arena);
}

/* For a failure that the caller can do without. Gives up all the same if memory ran out. */
void vgk_pass_over(struct arena *arena, const struct vgk_error *error);

/* Zeroed memory. */
void *vgk_arena_new(struct arena *arena, size_t bytes);

/* Copies what malloc gave, with a NUL after it, and frees the original. nullptr is lack of memory.
 */
char *vgk_arena_adopt(struct arena *arena, char *allocated, size_t size);

char *vgk_arena_copy(struct arena *arena, const char *text, size_t size);
char *vgk_arena_format(struct arena *arena, const char *format, ...) VGK_PRINTF(2, 3);
char *vgk_arena_lower(struct arena *arena, const char *text);

/* What `write` puts into a stream. It returns false with the arena's error set, and must not give
 * up. */
char *vgk_arena_capture(struct arena *arena,
                        bool (*write)(FILE *, const void *, struct vgk_error *), const void *data);
char *vgk_arena_fill(struct arena *arena, const char *template_text,
                     const struct vgk_field *fields);

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* The item's expression must not change the list. */
#define PUSH(arena, list, ...)                                                                     \
    (vgk_arena_reserve((arena), &(list).items, &(list).capacity, (list).count + 1,                 \
                       sizeof *(list).items), /* NOLINT(bugprone-sizeof-expression) */             \
     (list).items[(list).count] = (__VA_ARGS__), (list).count++)

void vgk_arena_reserve(struct arena *arena, void *items_address, size_t *capacity, size_t needed,
                       size_t item_bytes);

/* Points `item` at each of a list's items in turn. The list must not grow meanwhile. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH(item, list)                                                                           \
    for (__auto_type item = (list).items; item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

typedef LIST(const char *) name_list;

/* Once something has been added, the items end with a NUL. */
typedef LIST(char) text_buffer;
static inline const char *vgk_text_of(text_buffer text) {
    return text.items ? text.items : "";
}

void vgk_text_add(struct arena *arena, text_buffer *text, const char *start, size_t size);
void vgk_text_print(struct arena *arena, text_buffer *text, const char *format, ...)
    VGK_PRINTF(3, 4);

/* From names to pointers. Keys are not copied. Start with {}. */
struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

void *vgk_map_find(const struct map *map, const char *key, size_t size);
void *vgk_map_get(const struct map *map, const char *key);
void vgk_map_put(struct arena *arena, struct map *map, const char *key, void *value);
void vgk_map_clear(struct map *map);

#endif
