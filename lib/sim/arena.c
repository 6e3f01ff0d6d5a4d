#include "sim/arena.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>

struct block {
    alignas(max_align_t) struct block *next;
    struct block **link; /* what points to this block */
};

struct map_entry {
    const char *key;
    void *value;
};

bool vgk_arena_guard(struct arena *arena, void (*work)(void *), void *argument,
                     struct vgk_error *error) {
    jmp_buf escape, *const outer = arena->escape;
    struct vgk_error *const outer_error = arena->error;
    volatile bool finished = false;
    arena->escape = &escape; // cppcheck-suppress autoVariables
    arena->error = error;
    if (setjmp(escape) == 0) {
        work(argument);
        finished = true;
    }
    arena->escape = outer;
    arena->error = outer_error;
    return finished;
}

void vgk_arena_free(struct arena *arena) {
    while (arena->blocks) {
        struct block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void vgk_arena_escape(struct arena *arena) {
    longjmp(*arena->escape, 1);
}

void vgk_give_up(struct arena *arena, const char *hint, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(arena->error->message, sizeof arena->error->message, format, values);
    va_end(values);
    vgk_hint(arena->error, "%s", hint);
    vgk_arena_escape(arena);
}

[[noreturn]] static void run_out(struct arena *arena) {
    vgk_fail_memory(arena->error);
    vgk_arena_escape(arena);
}

void vgk_pass_over(struct arena *arena, const struct vgk_error *error) {
    if (vgk_error_is_memory(error))
        run_out(arena);
}

/* Returns nullptr for lack of memory, and the old block then stays. */
static void *resize(struct arena *arena, void *old, size_t bytes) {
    struct block *block = realloc(old ? (struct block *)old - 1 : nullptr, sizeof *block + bytes);
    if (!block)
        return nullptr;
    if (!old)
        *block = (struct block){arena->blocks, &arena->blocks};
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
    return block + 1;
}

void *vgk_arena_new(struct arena *arena, size_t bytes) {
    void *memory = resize(arena, nullptr, bytes);
    if (!memory)
        run_out(arena);
    return memset(memory, 0, bytes);
}

void vgk_arena_reserve(struct arena *arena, void *items_address, size_t *capacity, size_t needed,
                       size_t item_bytes) {
    if (needed <= *capacity)
        return;
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = resize(arena, items, grown * item_bytes);
    if (!items)
        run_out(arena);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
}

char *vgk_arena_adopt(struct arena *arena, char *allocated, size_t size) {
    char *copy = allocated ? resize(arena, nullptr, size + 1) : nullptr;
    if (copy) {
        memcpy(copy, allocated, size);
        copy[size] = '\0';
    }
    free(allocated);
    if (!copy)
        run_out(arena);
    return copy;
}

char *vgk_arena_copy(struct arena *arena, const char *text, size_t size) {
    return memcpy(vgk_arena_new(arena, size + 1), text, size);
}

void vgk_text_add(struct arena *arena, text_buffer *text, const char *start, size_t size) {
    vgk_arena_reserve(arena, &text->items, &text->capacity, text->count + size + 1, 1);
    memcpy(text->items + text->count, start, size);
    text->count += size;
    text->items[text->count] = '\0';
}

static void print_values(struct arena *arena, text_buffer *text, const char *format,
                         va_list values) {
    va_list again;
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, again);
    va_end(again);
    vgk_arena_reserve(arena, &text->items, &text->capacity, text->count + size + 1, 1);
    vsnprintf(text->items + text->count, size + 1, format, values);
    text->count += size;
}

void vgk_text_print(struct arena *arena, text_buffer *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_values(arena, text, format, values);
    va_end(values);
}

char *vgk_arena_format(struct arena *arena, const char *format, ...) {
    text_buffer text = {};
    va_list values;
    va_start(values, format);
    print_values(arena, &text, format, values);
    va_end(values);
    return text.items;
}

char *vgk_arena_lower(struct arena *arena, const char *text) {
    char *lower = vgk_arena_copy(arena, text, strlen(text));
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

char *vgk_arena_capture(struct arena *arena,
                        bool (*write)(FILE *, const void *, struct vgk_error *), const void *data) {
    char *text = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        run_out(arena);
    bool written = write(file, data, arena->error), is_cut = ferror(file);
    if (fclose(file) != 0 || is_cut || !written) {
        free(text);
        text = nullptr;
    }
    vgk_require(arena, written);
    return vgk_arena_adopt(arena, text, size);
}

struct filling {
    const char *template_text;
    const struct vgk_field *fields;
};

static bool write_filled(FILE *file, const void *data, struct vgk_error *) {
    const struct filling *filling = data;
    vgk_template_write(file, filling->template_text, filling->fields);
    return true;
}

char *vgk_arena_fill(struct arena *arena, const char *template_text,
                     const struct vgk_field *fields) {
    return vgk_arena_capture(arena, write_filled, &(struct filling){template_text, fields});
}

static struct map_entry *slot_of(const struct map *map, const char *key, size_t size) {
    size_t at = 2166136261u;
    for (size_t i = 0; i < size; i++)
        at = (at ^ (unsigned char)key[i]) * 16777619u;
    for (;; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (strncmp(entry->key, key, size) == 0 && entry->key[size] == '\0'))
            return entry;
    }
}

void *vgk_map_find(const struct map *map, const char *key, size_t size) {
    return map->count ? slot_of(map, key, size)->value : nullptr;
}

void *vgk_map_get(const struct map *map, const char *key) {
    return vgk_map_find(map, key, strlen(key));
}

static void grow_map(struct arena *arena, struct map *map) {
    struct map grown = {.count = map->count, .capacity = map->capacity ? 4 * map->capacity : 16};
    grown.entries = vgk_arena_new(arena, grown.capacity * sizeof *grown.entries);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key)
            *slot_of(&grown, map->entries[i].key, strlen(map->entries[i].key)) = map->entries[i];
    }
    *map = grown;
}

void vgk_map_put(struct arena *arena, struct map *map, const char *key, void *value) {
    if (2 * map->count >= map->capacity)
        grow_map(arena, map);
    struct map_entry *entry = slot_of(map, key, strlen(key));
    map->count += !entry->key;
    *entry = (struct map_entry){key, value};
}

void vgk_map_clear(struct map *map) {
    if (map->count)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}
