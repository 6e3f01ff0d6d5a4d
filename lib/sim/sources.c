/* The files that a design may draw on: those given, and those in ever wider circles around them. */
#include "os/folder.h"
#include "sim/design.h"
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <vgakit/os.h>
#include <vgakit/path.h>

enum { MAX_FOLDER_DEPTH = 24, MAX_LEVELS_UP = 6 };
enum reach { REACH_GIVEN, REACH_BESIDE, REACH_BELOW, REACH_PROJECT };

/* What vendors' tools and simulators generate: stubs and netlists of the real sources. */
static const char generated_folders[] = "db incremental_db output_files greybox_tmp obj_dir impl "
                                        "sim_build node_modules xsim.dir netgen";
static const char generated_folder_extensions[] = "runs cache sim hw ip_user_files";
static const char *const generated_endings[] = {
    "_stub", "_sim_netlist", "_funcsim", "_rfs", "_bb", "_inst", "_tmp", ".powered", "_primary"};

/* Since Vivado 2020.2, the only HDL of a block design is here, in the project's .gen folder. */
static const char block_design_folder[] = "sources_1/bd/";

/* ISE writes each schematic as a .vf or a .vhf. */
static enum language language_of(const char *path) {
    const char *extension = vgk_path_extension(path);
    if (vgk_word_in(extension, "v sv vh svh vf"))
        return LANGUAGE_VERILOG;
    return vgk_word_in(extension, "vhd vhdl vhf") ? LANGUAGE_VHDL : LANGUAGE_NONE;
}

static const char *folder_of(struct design *design, const char *path) {
    return vgk_arena_copy(&design->arena, path, (size_t)(vgk_path_name(path) - path));
}

/* Folders end with a slash, and the current one is the empty string. */
static const char *parent_of(struct design *design, const char *folder) {
    char *parent = vgk_arena_copy(&design->arena, folder, *folder ? strlen(folder) - 1 : 0);
    const char *name = vgk_path_name(parent);
    if (*name == '\0' || vgk_word_in(name, ". .."))
        return vgk_arena_format(&design->arena, "%s../", folder);
    return folder_of(design, parent);
}

static struct source *new_source(struct design *design, struct source content) {
    struct source *source = vgk_arena_new(&design->arena, sizeof *source);
    *source = content;
    PUSH(&design->arena, design->sources, source);
    return source;
}

/* nullptr where the path is not a plain file. */
static struct source *add_file(struct design *design, const char *path, enum origin origin) {
    struct arena *arena = &design->arena;
    struct vgk_file_facts facts;
    char real[VGK_PATH_BYTES];
    if (!vgk_os_facts(path, &facts) || !facts.is_regular || !vgk_os_real_path(path, real))
        return nullptr;
    struct source *source = vgk_map_get(&design->by_real_path, real);
    if (!source) {
        const char *name = vgk_arena_lower(arena, vgk_path_name(path));
        source = new_source(design,
                            (struct source){.path = path,
                                            .real = vgk_arena_copy(arena, real, strlen(real)),
                                            .language = language_of(path),
                                            .namesake = vgk_map_get(&design->by_file_name, name)});
        vgk_map_put(arena, &design->by_real_path, source->real, source);
        vgk_map_put(arena, &design->by_file_name, name, source);
    }
    if (origin > source->origin)
        source->origin = origin;
    return source;
}

struct source *vgk_source_make(struct design *design, const char *name, enum language language,
                               const char *text) {
    return new_source(design,
                      (struct source){.path = name,
                                      .real = design->top ? design->top->source->real : name,
                                      .language = language,
                                      .origin = ORIGIN_MADE,
                                      .text = vgk_arena_copy(&design->arena, text, strlen(text)),
                                      .size = strlen(text)});
}

static bool is_generated_file(const char *name) {
    size_t stem = strlen(name) - strlen(vgk_path_extension(name)) - 1;
    for (size_t i = 0; language_of(name) && i < VGK_COUNT(generated_endings); i++) {
        size_t size = strlen(generated_endings[i]);
        if (stem >= size && strncasecmp(name + stem - size, generated_endings[i], size) == 0)
            return true;
    }
    return false;
}

const char *vgk_sources_list(struct design *design, const char *folder) {
    char *names = vgk_os_list_folder(*folder ? folder : ".");
    if (!names && errno != ENOMEM)
        return "";
    size_t size = 0;
    while (names && names[size])
        size += strlen(names + size) + 1;
    return vgk_arena_adopt(&design->arena, names, size);
}

static void add_folder(struct design *design, const char *folder, enum origin origin, int depth) {
    struct arena *arena = &design->arena;
    char real[VGK_PATH_BYTES];
    if (!vgk_os_real_path(*folder ? folder : ".", real) || vgk_map_get(&design->walked, real))
        return;
    if (depth > 0)
        vgk_map_put(arena, &design->walked, vgk_arena_copy(arena, real, strlen(real)), design);
    for (const char *name = vgk_sources_list(design, folder); *name; name += strlen(name) + 1) {
        struct vgk_file_facts facts;
        if (design->entry_count++ >= VGK_SIM_MAX_FILES)
            return;
        const char *path = vgk_arena_format(arena, "%s%s", folder, name);
        if (*name == '.' || is_generated_file(name) || !vgk_os_facts(path, &facts))
            continue;
        if (!facts.is_folder)
            add_file(design, path, origin);
        else if (depth > 0 && vgk_word_in(vgk_path_extension(name), "gen"))
            add_folder(design, vgk_arena_format(arena, "%s/%s", path, block_design_folder),
                       ORIGIN_FOUND, depth - 1);
        else if (depth > 0 && !vgk_word_in(name, generated_folders) &&
                 !vgk_word_in(vgk_path_extension(name), generated_folder_extensions))
            add_folder(design, vgk_arena_format(arena, "%s/", path), origin, depth - 1);
    }
}

static const char *as_folder(struct design *design, const char *path) {
    if (strcmp(path, ".") == 0 || *path == '\0')
        return "";
    return vgk_arena_format(&design->arena, "%s%s", path, *vgk_path_name(path) ? "/" : "");
}

static struct vgk_file_facts facts_of_given(struct design *design, const char *path) {
    struct vgk_file_facts facts = {};
    if (!vgk_os_facts(path, &facts))
        vgk_require(&design->arena, vgk_fail_errno(design->arena.error, path, "read"));
    return facts;
}

static void add_given(struct design *design, const char *path) {
    if (facts_of_given(design, path).is_folder) {
        add_folder(design, as_folder(design, path), ORIGIN_IN_FOLDER, MAX_FOLDER_DEPTH);
        if (design->entry_count > VGK_SIM_MAX_FILES)
            vgk_give_up(&design->arena, "give the design's own folder, or its files",
                        "%s: holds more than the limit of %d files", path, VGK_SIM_MAX_FILES);
    } else if (!add_file(design, path, ORIGIN_GIVEN)) {
        vgk_give_up(&design->arena, "save the design in a file", "%s: is not a plain file", path);
    }
}

void vgk_sources_add_given(struct design *design) {
    const struct vgk_sim_desc *desc = &design->desc;
    for (const char *const *path = desc->paths; path && *path; path++)
        add_given(design, *path);
    for (const char *const *path = desc->search_folders; path && *path; path++) {
        if (!facts_of_given(design, *path).is_folder)
            vgk_give_up(&design->arena, "--include takes a folder", "%s: is not a folder", *path);
        add_folder(design, as_folder(design, *path), ORIGIN_FOUND, MAX_FOLDER_DEPTH);
    }
}

static bool marks_project(struct design *design, const char *folder) {
    for (const char *name = vgk_sources_list(design, folder); *name; name += strlen(name) + 1) {
        if (vgk_word_in(name, ".git info.yaml apio.ini") ||
            vgk_word_in(vgk_path_extension(name), "xpr qpf gprj xise"))
            return true;
    }
    return false;
}

/* The nearest folder with a project file or a repository, or else the one above src or rtl. */
static const char *project_folder(struct design *design, const char *folder) {
    const char *above = folder;
    for (int level = 0; level < MAX_LEVELS_UP; level++) {
        if (marks_project(design, above))
            return above;
        above = parent_of(design, above);
    }
    char real[VGK_PATH_BYTES];
    bool inner = vgk_os_real_path(*folder ? folder : ".", real) &&
                 vgk_word_in(vgk_path_name(real), "src rtl hdl source sources verilog vhdl new");
    return inner ? parent_of(design, folder) : folder;
}

bool vgk_sources_widen(struct design *design) {
    if (design->reach == REACH_PROJECT)
        return false;
    design->reach++;
    const char *last = nullptr;
    for (const char *const *path = design->desc.paths; path && *path; path++) {
        const char *folder = facts_of_given(design, *path).is_folder ? as_folder(design, *path)
                                                                     : folder_of(design, *path);
        if (last && strcmp(last, folder) == 0)
            continue;
        last = folder;
        add_folder(design, design->reach == REACH_PROJECT ? project_folder(design, folder) : folder,
                   ORIGIN_FOUND, design->reach == REACH_BESIDE ? 0 : MAX_FOLDER_DEPTH);
    }
    return true;
}

static bool shares_folder_name(const char *path, const char *name, size_t size) {
    for (const char *at = path; (at = strchr(at, '/')); at++) {
        if (strncmp(at + 1, name, size) == 0 && strchr("/-_", at[1 + size]))
            return true;
    }
    return false;
}

/* Each folder between the two costs a point or two. A board's folder, such as lib/clock/xc7 for
 * demo/xc7, costs none, and a folder of tests or of old versions costs more. */
int vgk_source_nearness(const struct source *from, const struct source *to) {
    size_t common = 0;
    for (size_t i = 0; from->real[i] && from->real[i] == to->real[i]; i++)
        common = from->real[i] == '/' ? i : common;
    int nearness = 1000 * (int)to->origin;
    for (const char *at = from->real + common + 1; (at = strchr(at, '/')); at++)
        nearness -= 4;
    for (const char *at = to->real + common + 1, *end; (end = strchr(at, '/')); at = end + 1) {
        struct token name = {at, nullptr, (uint32_t)(end - at), TOKEN_NAME, true};
        nearness -= shares_folder_name(from->real + common, at, name.size) ? 0 : 1;
        nearness -= vgk_token_is(&name, "sim sim_1 simulation test tests tb old backup") ? 3 : 0;
    }
    return nearness;
}

/* How many of the name's last characters the path ends with. */
static int shared_ending(const char *name, const char *path) {
    size_t a = strlen(name), b = strlen(path), shared = 0;
    while (shared < a && shared < b && name[a - shared - 1] == path[b - shared - 1])
        shared++;
    return (int)shared;
}

static struct source *find_by_name(struct design *design, const struct source *from,
                                   const char *name) {
    struct source *best = nullptr;
    long best_score = 0;
    const char *key = vgk_arena_lower(&design->arena, vgk_path_name(name));
    for (struct source *at = vgk_map_get(&design->by_file_name, key); at; at = at->namesake) {
        long score = 10000L * shared_ending(name, at->real) + vgk_source_nearness(from, at);
        if (!best || score >= best_score)
            best = at, best_score = score;
    }
    return best;
}

/* A path in HDL starts from its own file's folder, the top's, or wherever the tools were run. */
static struct source *find_by_path(struct design *design, const struct source *from,
                                   const char *name) {
    if (*name == '/')
        return add_file(design, name, ORIGIN_FOUND);
    const struct source *top = design->top ? design->top->source : from;
    const char *own = folder_of(design, from->origin == ORIGIN_MADE ? from->real : from->path);
    const char *folders[] = {own, folder_of(design, top->path), "", parent_of(design, own)};
    struct source *found = nullptr;
    for (size_t i = 0; i < VGK_COUNT(folders) - !strchr(name, '/') && !found; i++) {
        const char *path = vgk_arena_format(&design->arena, "%s%s", folders[i], name);
        found = add_file(design, path, ORIGIN_FOUND);
    }
    return found;
}

struct source *vgk_sources_find(struct design *design, const struct source *from, const char *name,
                                bool widely) {
    char *path = vgk_arena_copy(&design->arena, name, strlen(name));
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    struct source *named = find_by_name(design, from, path);
    struct source *found = find_by_path(design, from, path);
    if (!found)
        found = named;
    while (!found && widely && vgk_sources_widen(design))
        found = find_by_name(design, from, path);
    return found;
}
