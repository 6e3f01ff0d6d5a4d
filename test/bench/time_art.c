/* time-art decode PICTURE   has libpng alone decode a picture into memory, as its file stores it
 * time-art library PICTURE  prints "NAME SECONDS" for the library's calls on that picture */
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>
#include <vgakit/png_file.h>
#include <vgakit/rom.h>
#include <vgakit/rom_module.h>

enum { RUNS = 7 };

static struct vgk_error error;

static void require(bool done) {
    if (done)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file)
        return file;
    perror(path);
    exit(EXIT_FAILURE);
}

static void decode(const char *path) {
    FILE *file = open_file(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_read_struct(&png, &info, nullptr);
    fclose(file);
}

static void keep_least(double *least_s, double start_s) {
    double taken_s = vgk_os_seconds() - start_s;
    *least_s = *least_s > 0 && *least_s < taken_s ? *least_s : taken_s;
}

/* The format is a memory format, or else -1 minus a language. */
static void time_format(const char *name, const struct vgk_memory *memory, int format) {
    const char *path = format == VGK_MEMORY_RAW ? "words.bin" : "words";
    const struct vgk_rom_module_desc module = {.language = format < 0 ? -1 - format : 0};
    double write_s = 0, read_s = 0;
    for (int run = 0; run < RUNS; run++) {
        remove(path);
        double start_s = vgk_os_seconds();
        FILE *file = open_file(path, "wb");
        require(format < 0 ? vgk_rom_module_write(file, memory, &module, &error)
                           : vgk_memory_write(file, memory, format, &error));
        fclose(file);
        keep_least(&write_s, start_s);
        if (format < 0)
            continue;
        struct vgk_memory again;
        start_s = vgk_os_seconds();
        require(vgk_memory_read(path, &(struct vgk_memory_desc){.width = 12}, &again, &error));
        keep_least(&read_s, start_s);
        vgk_memory_free(&again);
    }
    printf("write:%s %g\n", name, write_s);
    if (format >= 0)
        printf("read:%s %g\n", name, read_s);
}

static struct vgk_rom time_convert(const char *name, const char *path, struct vgk_rom_desc desc) {
    struct vgk_rom rom = {};
    double read_s = 0, convert_s = 0;
    for (int run = 0; run < RUNS; run++) {
        struct vgk_picture picture = {.name = path};
        vgk_rom_free(&rom);
        double start_s = vgk_os_seconds();
        require(vgk_png_read(path, &picture.image, &error));
        keep_least(&read_s, start_s);
        start_s = vgk_os_seconds();
        require(vgk_rom_convert(&picture, 1, &desc, &rom, &error));
        keep_least(&convert_s, start_s);
    }
    printf("png:read %g\nconvert:%s %g\n", read_s, name, convert_s);
    return rom;
}

static void time_library(const char *path) {
    static const char *const formats[] = {".mem", ".coe", ".mif",      ".hex",
                                          ".mi",  ".bin", "binary.mem"};
    static const char *const languages[] = {".v", ".sv", ".vhd", ".h"};
    struct vgk_rom rom = time_convert("colors", path, (struct vgk_rom_desc){.colors = 256});
    vgk_rom_free(&rom);
    rom = time_convert("rgb444", path, (struct vgk_rom_desc){});
    for (int i = 0; i < (int)VGK_COUNT(formats); i++)
        time_format(formats[i], &rom.pixels, i);
    for (int i = 0; i < (int)VGK_COUNT(languages); i++)
        time_format(languages[i], &rom.pixels, -1 - i);
    vgk_rom_free(&rom);
}

int main(int argc, char **argv) {
    require(argc == 3 || vgk_fail(&error, "usage: time-art decode|library PICTURE"));
    if (strcmp(argv[1], "decode") == 0)
        decode(argv[2]);
    else
        time_library(argv[2]);
    return EXIT_SUCCESS;
}
