/* Keeps what was built, as files named by a hash of all that they were built from. */
#include "os/folder.h"
#include "sim/state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/path.h>

enum { KEPT_FILES = 400, KEPT_BYTES = 1 << 30, SETTLED_S = 10 };

void vgk_key_add(struct cache_key *key, const char *text, size_t size) {
    uint64_t a = key->halves[0] + size, b = key->halves[1] + 1;
    for (size_t i = 0; i < size; i++) {
        a = (a ^ (unsigned char)text[i]) * 0x9E3779B97F4A7C15u;
        a ^= a >> 29;
        b = (b + a) * 0xD6E8FEB86659FD93u;
        b ^= b >> 32;
    }
    *key = (struct cache_key){{a, b}};
}

void vgk_key_add_words(struct cache_key *key, const char *const *words) {
    for (; words && *words; words++)
        vgk_key_add(key, *words, strlen(*words));
}

/* Asking a program for its version would take longer than a frame. */
void vgk_key_add_program(struct cache_key *key, const char *program) {
    char path[VGK_PATH_BYTES];
    struct vgk_file_facts facts;
    if (!vgk_os_find_program(program, path) || !vgk_os_facts(path, &facts))
        return;
    key->halves[0] += (uint64_t)facts.size;
    key->halves[1] += (uint64_t)facts.changed_s;
    vgk_key_add(key, path, strlen(path));
}

static const char *entry_path(struct vgk_sim *sim, struct cache_key key, const char *name) {
    return vgk_arena_format(&sim->design.arena, "%s/built-%016" PRIx64 "%016" PRIx64 "-%s",
                            sim->workspace.cache, key.halves[0], key.halves[1],
                            vgk_path_name(name));
}

bool vgk_cache_fetch(struct vgk_sim *sim, struct cache_key key, const char *name) {
    const char *path = vgk_workspace_path(sim, name);
    remove(path);
    if (!sim->workspace.cache || !vgk_os_link(entry_path(sim, key, name), path))
        return false;
    vgk_os_touch(path);
    return true;
}

void vgk_cache_store(struct vgk_sim *sim, struct cache_key key, const char *name) {
    if (sim->workspace.cache)
        vgk_os_link(vgk_workspace_path(sim, name), entry_path(sim, key, name));
}

struct entry {
    const char *path;
    struct vgk_file_facts facts;
};

static int by_age(const void *left, const void *right) {
    const struct entry *a = left, *b = right;
    return (a->facts.age_s > b->facts.age_s) - (a->facts.age_s < b->facts.age_s);
}

static bool starts_with(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

/* Removes the files that were used longest ago, and the folders of runs that were killed. */
void vgk_cache_trim(struct vgk_sim *sim) {
    struct arena *arena = &sim->design.arena;
    const char *cache = sim->workspace.cache;
    LIST(struct entry) entries = {};
    for (const char *name = cache ? vgk_sources_list(&sim->design, cache) : ""; *name;
         name += strlen(name) + 1) {
        struct entry entry = {.path = vgk_arena_format(arena, "%s/%s", cache, name)};
        if (!vgk_os_facts(entry.path, &entry.facts) || entry.facts.is_link)
            continue;
        if (starts_with(name, "built-") && entry.facts.is_regular)
            PUSH(arena, entries, entry);
        else if (starts_with(name, "vgakit-work-") && entry.facts.age_s > SETTLED_S &&
                 !vgk_os_scratch_in_use(entry.path))
            vgk_os_remove_tree(entry.path);
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, by_age);
    int64_t bytes = 0;
    for (size_t i = 0; i < entries.count; i++) {
        bytes += entries.items[i].facts.size;
        if (i >= KEPT_FILES || bytes > KEPT_BYTES)
            remove(entries.items[i].path);
    }
}
