/* The folder in which one run compiles and simulates. It lies in the cache, where a later run
 * removes it if this one is killed. */
#include "os/folder.h"
#include "os/pipe.h"
#include "sim/state.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *from_environment(struct arena *arena, const char *name, const char *below) {
    const char *value = getenv(name);
    return value && *value ? vgk_arena_format(arena, "%s%s", value, below) : nullptr;
}

static const char *cache_folder(struct design *design) {
    const char *folder = design->desc.cache_folder;
    folder = folder ? folder : from_environment(&design->arena, "VGAKIT_CACHE", "");
    folder = folder ? folder : from_environment(&design->arena, "XDG_CACHE_HOME", "/vgakit");
    return folder ? folder : from_environment(&design->arena, "HOME", "/.cache/vgakit");
}

static bool make_folder_in(struct vgk_sim *sim, const char *parent) {
    struct arena *arena = &sim->design.arena;
    char real[VGK_PATH_BYTES];
    struct vgk_error refusal = {};
    if (!vgk_os_make_parents(vgk_arena_format(arena, "%s/work", parent), &refusal) ||
        !vgk_os_real_path(parent, real)) {
        vgk_pass_over(arena, &refusal);
        return false;
    }
    char *folder = vgk_arena_format(arena, "%s/vgakit-work-XXXXXX", real);
    sim->workspace.lock = vgk_os_make_scratch(folder);
    sim->workspace.folder = sim->workspace.lock >= 0 ? folder : nullptr;
    return sim->workspace.folder != nullptr;
}

void vgk_workspace_open(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    if (sim->workspace.folder)
        return;
    const char *cache = cache_folder(design);
    if (cache && make_folder_in(sim, cache)) {
        sim->workspace.cache = cache;
        return;
    }
    const char *spare = from_environment(&design->arena, "TMPDIR", "");
    spare = spare ? spare : "/tmp";
    if (!make_folder_in(sim, spare))
        vgk_require(&design->arena, vgk_fail_errno(design->arena.error, spare, "make a folder"));
    vgk_design_note(design, "the build is not kept, since %s cannot be written; set VGAKIT_CACHE",
                    cache ? cache : "no cache folder");
}

void vgk_workspace_close(struct vgk_sim *sim) {
    if (!sim->workspace.folder)
        return;
    vgk_os_remove_tree(sim->workspace.folder);
    vgk_os_close(&sim->workspace.lock);
}

const char *vgk_workspace_path(struct vgk_sim *sim, const char *name) {
    return vgk_arena_format(&sim->design.arena, "%s/%s", sim->workspace.folder, name);
}

void vgk_workspace_write(struct vgk_sim *sim, const char *name, const char *text, size_t size) {
    const char *path = vgk_workspace_path(sim, name);
    remove(path); /* it may be a link into the cache */
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(text, 1, size, file) == size;
    if ((file && fclose(file) != 0) || !written)
        vgk_require(&sim->design.arena, vgk_fail_errno(sim->design.arena.error, path, "write"));
}

/* Of a longer file, such as the log of a design that prints on every clock, only the start. */
const char *vgk_workspace_read(struct vgk_sim *sim, const char *name, size_t limit_bytes) {
    const char *path = vgk_workspace_path(sim, name);
    struct vgk_file_facts facts = {};
    vgk_os_facts(path, &facts);
    size_t size = (size_t)facts.size < limit_bytes ? (size_t)facts.size : limit_bytes;
    char *text = vgk_arena_new(&sim->design.arena, size + 1);
    FILE *file = fopen(path, "rb");
    if (!file && errno != ENOENT)
        vgk_require(&sim->design.arena, vgk_fail_errno(sim->design.arena.error, path, "read"));
    if (file) {
        text[fread(text, 1, size, file)] = '\0';
        fclose(file);
    }
    return text;
}

bool vgk_workspace_run(struct vgk_sim *sim, const char *const *argv, const char *output) {
    struct arena *arena = &sim->design.arena;
    const struct vgk_process_desc desc = {
        .argv = argv,
        .package = strcmp(argv[0], "make") == 0 ? "build-essential" : argv[0],
        .folder = sim->workspace.folder,
        .log_path = vgk_workspace_path(sim, "tool.log"),
        .read_output = output != nullptr};
    remove(desc.log_path); /* it may be a link into the cache */
    vgk_require(arena, vgk_process_start(&sim->tool, &desc, arena->error));
    text_buffer text = {};
    char part[1 << 14];
    for (size_t size; output && (size = fread(part, 1, sizeof part, sim->tool.output));) {
        if (text.count > VGK_SIM_MAX_TOTAL_BYTES)
            vgk_give_up(arena, "simulate a smaller part", "%s wrote more than the limit of %d MiB",
                        argv[0], VGK_SIM_MAX_TOTAL_BYTES >> 20);
        vgk_text_add(arena, &text, part, size);
    }
    if (output)
        vgk_workspace_write(sim, output, vgk_text_of(text), text.count);
    return vgk_process_wait(&sim->tool) == 0;
}
