#include "art/rom_outputs.h"
#include "art/art_args.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/path.h>
#include <vgakit/rom_module.h>

/* The memory formats and then the languages, each in the order of its enum. */
static const char *const formats[] = {"mem", "coe", "mif", "hex", "mi",  "bin",
                                      "v",   "sv",  "vhd", "h",   "vhdl"};
enum { FIRST_LANGUAGE = 6, FORMAT_VHD = 8, FORMAT_H = 9, FORMAT_VHDL = 10 };

/* An -o gives at most the pixels, a palette and a map, and a .mem for two of them. */
enum { MOST_FILES_PER_OPTION = 5, LARGE_MODULE_WORDS = 32768 };

static bool is_hdl(size_t format) {
    return format >= FIRST_LANGUAGE && format != FORMAT_H;
}

static bool is_within(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0;
}

static bool has_no_folder(const char *path) {
    return strcmp(path, "-") == 0 || is_within(path, "/proc/self/fd/") ||
           (is_within(path, "/dev/") && !is_within(path, "/dev/shm/"));
}

/* Puts the name in place of each {}. */
static void fill_pattern(char path[ART_PATH_BYTES], const char *pattern, const char *name) {
    path[0] = '\0';
    for (const char *mark; (mark = strstr(pattern, "{}")); pattern = mark + 2)
        snprintf(path + strlen(path), ART_PATH_BYTES - strlen(path), "%.*s%s",
                 (int)(mark - pattern), pattern, name);
    snprintf(path + strlen(path), ART_PATH_BYTES - strlen(path), "%s", pattern);
}

static bool add(struct rom_outputs *outputs, struct rom_output output, const char *path,
                struct vgk_error *error) {
    output.path = strdup(path);
    if (!output.path)
        return vgk_fail_memory(error);
    output.is_stream = has_no_folder(path);
    outputs->list[outputs->count++] = output;
    if (output.is_input || vgk_outputs_claim(outputs->args->outputs, path, error))
        return true;
    const char *first_path = outputs->list[0].path;
    if (output.input > 0 && strcmp(path, first_path) == 0 &&
        !strstr(cli_nth(outputs->args, "output", 0), "{}"))
        vgk_hint(error, "put {} in the name, which stands for each input's: -o 'build/{}.mem'");
    return false;
}

static bool add_palette(struct rom_outputs *outputs, size_t format, const char *pattern,
                        struct vgk_error *error) {
    char path[ART_PATH_BYTES];
    const char *given = cli_text(outputs->args, "palette");
    if (strstr(pattern, "{}"))
        fill_pattern(path, pattern, "palette");
    else
        art_path_beside(path, pattern, "_palette", nullptr);
    if (!vgk_os_make_parents(path, error))
        return false;
    struct rom_output output = {
        .format = format, .part = ROM_PALETTE, .is_input = given && strcmp(given, path) == 0};
    return add(outputs, output, path, error);
}

static bool needs_palette_file(const struct cli_args *args, size_t format) {
    return (cli_has(args, "colors") || cli_has(args, "palette")) &&
           !(cli_has(args, "sprite") && is_hdl(format));
}

static bool needs_map_file(const struct cli_args *args) {
    return cli_has(args, "dedupe") || cli_has(args, "flips");
}

static bool plan_option(struct rom_outputs *outputs, size_t input, const char *pattern,
                        struct vgk_error *error) {
    const struct cli_args *args = outputs->args;
    const char *operand = args->operands[input];
    char name[ART_PATH_BYTES], path[ART_PATH_BYTES];
    struct rom_output output = {.input = input};
    art_path_beside(name, strcmp(operand, "-") ? vgk_path_name(operand) : "stdin", "", "");
    fill_pattern(path, pattern, name);
    if (!cli_output_format(args, pattern, formats, VGK_COUNT(formats), &output.format, error))
        return false;
    output.format = output.format == FORMAT_VHDL ? FORMAT_VHD : output.format;
    if ((strstr(pattern, "{}") && !vgk_os_make_parents(path, error)) ||
        !add(outputs, output, path, error))
        return false;
    if (has_no_folder(path))
        return true;
    if (input == 0 && needs_palette_file(args, output.format) &&
        !add_palette(outputs, output.format, pattern, error))
        return false;
    art_path_beside(name, path, "_map", nullptr);
    output.part = ROM_MAP;
    return !needs_map_file(args) || add(outputs, output, name, error);
}

/* A module loads the .mem that the run writes anyway, or else one of its own name. */
static bool plan_load(struct rom_outputs *outputs, size_t first, struct rom_output *module,
                      struct vgk_error *error) {
    for (const struct rom_output *other = outputs->list + first;
         other < outputs->list + outputs->count && !module->load_path; other++)
        if (other->format == VGK_MEMORY_MEM && other->part == module->part && !other->is_stream)
            module->load_path = other->path;
    if (module->load_path)
        return true;
    if (module->is_stream) {
        vgk_fail(error, "%s: the module has no .mem file to load", module->path);
        return vgk_hint(error, "name one with another -o");
    }
    char path[ART_PATH_BYTES];
    art_path_beside(path, module->path, "", "mem");
    struct rom_output words = {.input = module->input,
                               .part = module->part,
                               .is_input =
                                   strcmp(path, outputs->args->operands[module->input]) == 0};
    if (!add(outputs, words, path, error))
        return false;
    module->load_path = outputs->list[outputs->count - 1].path;
    return true;
}

static bool plan_input(struct rom_outputs *outputs, size_t input, struct vgk_error *error) {
    size_t first = outputs->count;
    const char *pattern;
    for (size_t i = 0; (pattern = cli_nth(outputs->args, "output", i)); i++)
        if (!plan_option(outputs, input, pattern, error))
            return false;
    for (size_t i = first; cli_has(outputs->args, "readmem") && i < outputs->count; i++) {
        struct rom_output *output = &outputs->list[i];
        if (is_hdl(output->format) && output->part != ROM_PALETTE &&
            !plan_load(outputs, first, output, error))
            return false;
    }
    return true;
}

/* Refuses a run that would lose a result, or in which an option would do nothing. */
static bool check_plan(const struct rom_outputs *outputs, struct vgk_error *error) {
    static const char *const module_options[] = {"sprite", "rotate", "logic", "readmem"};
    const struct cli_args *args = outputs->args;
    bool has_module = false, has_file = false, has_palette = cli_has(args, "palette");
    for (size_t i = 0; i < outputs->count; i++) {
        has_module |= is_hdl(outputs->list[i].format);
        has_file |= !outputs->list[i].is_stream;
        has_palette |= !needs_palette_file(args, outputs->list[i].format);
    }
    if (!has_file && (!has_palette || needs_map_file(args))) {
        vgk_fail(error, "%s: the %s needs a file beside this output", outputs->list->path,
                 has_palette ? "tile map" : "palette");
        return vgk_hint(error, "give -o a file's name");
    }
    for (size_t i = 0; i < VGK_COUNT(module_options) && !has_module; i++) {
        if (cli_has(args, module_options[i])) {
            vgk_fail(error, "--%s is for modules, and no output is one", module_options[i]);
            return vgk_hint(error, "add an -o that ends in .v, .sv or .vhd");
        }
    }
    return true;
}

bool rom_outputs_plan(struct rom_outputs *outputs, const struct cli_args *args,
                      struct vgk_error *error) {
    size_t options = 0;
    int radix_choice = 0;
    while (cli_nth(args, "output", options))
        options++;
    *outputs = (struct rom_outputs){.args = args};
    if (options == 0)
        return true;
    outputs->list =
        calloc(args->operand_count * options, MOST_FILES_PER_OPTION * sizeof *outputs->list);
    if (!outputs->list)
        return vgk_fail_memory(error);
    if (!cli_choice(args, "radix", &radix_choice, error))
        return false;
    outputs->binary = radix_choice == 1;
    for (size_t input = 0; input < args->operand_count; input++)
        if (!plan_input(outputs, input, error))
            return false;
    return check_plan(outputs, error);
}

static const struct vgk_memory *part_of(const struct vgk_rom *rom, enum rom_part part) {
    return part == ROM_PIXELS ? &rom->pixels : part == ROM_PALETTE ? &rom->palette : &rom->map;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 128)
        text++;
    return !*text;
}

/* What other tools will stumble on. */
static void note_trouble(const struct rom_output *module, size_t depth) {
    if (!module->load_path && depth > LARGE_MODULE_WORDS)
        cli_note("%s: tools are slow to read this many words; --readmem loads them at once",
                 module->path);
    if (module->load_path && module->format != FORMAT_VHD &&
        !is_ascii(vgk_path_name(module->load_path)))
        cli_note("%s: Icarus Verilog loads only files whose names are ASCII", module->load_path);
}

static bool write_to(FILE *file, const struct rom_outputs *outputs, const struct rom_output *output,
                     const struct vgk_rom *rom, struct vgk_error *error) {
    const struct cli_args *args = outputs->args;
    const struct vgk_memory *memory = part_of(rom, output->part);
    if (output->format == VGK_MEMORY_MEM && outputs->binary)
        return vgk_memory_write(file, memory, VGK_MEMORY_MEM_BINARY, error);
    if (output->format < FIRST_LANGUAGE)
        return vgk_memory_write(file, memory, (enum vgk_memory_format)output->format, error);
    const struct vgk_rom_module_desc desc = {
        .language = (enum vgk_rom_language)(output->format - FIRST_LANGUAGE),
        .path = output->is_stream ? nullptr : output->path,
        .sprite = output->part == ROM_PIXELS && cli_has(args, "sprite"),
        .rotate = output->part == ROM_PIXELS && cli_has(args, "rotate"),
        .logic = cli_has(args, "logic"),
        .palette = &rom->palette,
        .load_path = output->load_path,
        .load_binary = outputs->binary,
    };
    if (!vgk_rom_module_write(file, memory, &desc, error))
        return false;
    if (is_hdl(output->format) && !desc.logic && !cli_has(args, "quiet"))
        note_trouble(output, memory->words.depth);
    return true;
}

/* The caller frees the bytes, also after a failure. */
static bool write_to_bytes(const struct rom_outputs *outputs, const struct rom_output *output,
                           const struct vgk_rom *rom, struct vgk_bytes *bytes,
                           struct vgk_error *error) {
    FILE *file = open_memstream(&bytes->data, &bytes->size);
    if (!file)
        return vgk_fail_memory(error);
    bool written = write_to(file, outputs, output, rom, error), whole = !ferror(file);
    whole &= fclose(file) == 0 && bytes->data;
    return written && (whole || vgk_fail_memory(error));
}

/* An input that holds the very bytes of a result stays as it is, and serves as that result. */
static bool check_same(const struct rom_outputs *outputs, const struct rom_output *output,
                       const struct vgk_rom *rom, struct vgk_error *error) {
    struct vgk_bytes input = {}, result = {};
    bool read = write_to_bytes(outputs, output, rom, &result, error) &&
                vgk_os_read_file(output->path, VGK_MEMORY_FILE_MAX_BYTES, &input, error);
    bool same =
        read && input.size == result.size && memcmp(input.data, result.data, input.size) == 0;
    free(input.data);
    free(result.data);
    if (same || !read)
        return same;
    vgk_fail(error, "%s: the %s would replace this input", output->path,
             output->part == ROM_PALETTE ? "new palette" : "module's .mem file");
    return vgk_hint(error, "give the output another name");
}

static bool write_file(const struct rom_outputs *outputs, struct rom_output *output,
                       const struct vgk_rom *rom, struct vgk_error *error) {
    if (output->is_input)
        return check_same(outputs, output, rom, error);
    FILE *file = vgk_outputs_open(outputs->args->outputs, output->path, error);
    if (!file)
        return false;
    if (!write_to(file, outputs, output, rom, error))
        return vgk_fail_at(error, "%s", outputs->args->operands[output->input]);
    output->written = true;
    return vgk_outputs_close(outputs->args->outputs, file, error);
}

bool rom_outputs_write(struct rom_outputs *outputs, size_t input, const struct vgk_rom *rom,
                       struct vgk_error *error) {
    for (; outputs->done < outputs->count && outputs->list[outputs->done].input == input;
         outputs->done++) {
        struct rom_output *output = &outputs->list[outputs->done];
        if (part_of(rom, output->part)->words.depth && !write_file(outputs, output, rom, error))
            return false;
    }
    return true;
}

void rom_outputs_free(struct rom_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++)
        free(outputs->list[i].path);
    free(outputs->list);
}
