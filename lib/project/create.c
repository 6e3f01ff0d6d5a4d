/* Which files each kind of project has, and writing them. */
#include "base/array.h"
#include "os/new_folder.h"
#include "project/describe.h"
#include "project/templates.h"
#include <stdlib.h>
#include <vgakit/mode_file.h>
#include <vgakit/output.h>
#include <vgakit/rom_module.h>

enum audience {
    VIVADO = 1 << VGK_TOOLCHAIN_VIVADO,
    QUARTUS = 1 << VGK_TOOLCHAIN_QUARTUS,
    ICESTORM = 1 << VGK_TOOLCHAIN_ICESTORM,
    GOWIN = 1 << VGK_TOOLCHAIN_GOWIN,
    ASIC = 1 << VGK_TOOLCHAIN_TINYTAPEOUT,
    PICO = 1 << VGK_TOOLCHAIN_PICO,
    FPGA = VIVADO | QUARTUS | ICESTORM | GOWIN,
    HDL = FPGA | ASIC,
};

struct file {
    enum audience audience;
    const char *path; /* %s is the board's name */
    const char *template_text;
    bool (*write)(FILE *file, const char *path, const struct vgk_plan *plan,
                  struct vgk_error *error);
};

static bool write_png(FILE *file, const char *path, const struct vgk_plan *plan,
                      struct vgk_error *error) {
    return fwrite(plan->png, 1, plan->png_bytes, file) == plan->png_bytes ||
           vgk_fail_errno(error, path, "write");
}

static bool write_rom(FILE *file, const char *path, const struct vgk_plan *plan,
                      struct vgk_error *error) {
    const struct vgk_rom_module_desc desc = {
        .language = vgk_plan_is_firmware(plan) ? VGK_ROM_C : VGK_ROM_VERILOG,
        .path = path,
        .sprite = !vgk_plan_is_firmware(plan),
        .logic = vgk_plan_is_asic(plan),
    };
    return vgk_rom_module_write(file, &plan->rom.pixels, &desc, error);
}

static bool write_clock(FILE *file, const char *path, const struct vgk_plan *plan,
                        struct vgk_error *) {
    vgk_clock_write(file, &plan->project->clock, path);
    return true;
}

static bool write_sync(FILE *file, const char *path, const struct vgk_plan *plan,
                       struct vgk_error *error) {
    const struct vgk_sync_desc desc = {
        .timing = {.mode = &plan->project->mode, .latency = VGK_PROJECT_LATENCY, .path = path},
        .no_initial = vgk_plan_is_asic(plan),
    };
    return vgk_sync_write(file, &desc, error);
}

static bool write_constants(FILE *file, const char *path, const struct vgk_plan *plan,
                            struct vgk_error *error) {
    const struct vgk_timing_desc desc = {.mode = &plan->project->mode, .path = path};
    return vgk_timing_write_constants(file, &desc, VGK_CONSTANTS_C, error);
}

static const struct file files[] = {
    {HDL | PICO, "art/sprite.png", nullptr, write_png},
    {HDL | PICO, "Makefile", Makefile_in, nullptr},
    {HDL | PICO, ".gitignore", gitignore_in, nullptr},
    {HDL, "README.md", README_md_in, nullptr},
    {FPGA, "rtl/top.v", top_v_in, nullptr},
    {ASIC, "rtl/top.v", top_tinytapeout_v_in, nullptr},
    {HDL, "rtl/video.v", video_v_in, nullptr},
    {HDL, "rtl/test_card.v", test_card_v_in, nullptr},
    {HDL, "rtl/bouncing_sprite.v", bouncing_sprite_v_in, nullptr},
    {HDL, "rtl/sprite_rom.v", nullptr, write_rom},
    {HDL, "rtl/sprite_size.vh", sprite_size_vh_in, nullptr},
    {HDL, "rtl/vga_sync.v", nullptr, write_sync},
    {FPGA, "rtl/pixel_clock.v", nullptr, write_clock},
    {HDL, "sim/testbench.v", testbench_v_in, nullptr},
    {FPGA, "sim/pixel_clock_model.v", clock_model_v_in, nullptr},
    {VIVADO, "constraints/%s.xdc", pins_xdc_in, nullptr},
    {QUARTUS, "constraints/%s.qsf", pins_qsf_in, nullptr},
    {ICESTORM, "constraints/%s.pcf", pins_pcf_in, nullptr},
    {GOWIN, "constraints/%s.cst", pins_cst_in, nullptr},
    {QUARTUS | GOWIN, "constraints/%s.sdc", clock_sdc_in, nullptr},
    {ASIC, "constraints/info.yaml", info_yaml_in, nullptr},
    {VIVADO, "build.tcl", vivado_tcl_in, nullptr},
    {QUARTUS, "build.tcl", quartus_tcl_in, nullptr},
    {GOWIN, "build.tcl", gowin_tcl_in, nullptr},
    {ICESTORM, "build.sh", icestorm_sh_in, nullptr},
    {ASIC, "build.sh", tinytapeout_sh_in, nullptr},
    {PICO, "README.md", pico_README_md_in, nullptr},
    {PICO, "include/vga_timing.h", nullptr, write_constants},
    {PICO, "include/pixel_clock.h", nullptr, write_clock},
    {PICO, "include/vga_pins.h", pico_pins_h_in, nullptr},
    {PICO, "include/sprite.h", nullptr, write_rom},
};

/* A divider simulates as it is, and needs no model. */
static bool belongs(const struct file *file, const struct vgk_plan *plan) {
    bool has_pll = plan->project->clock.best.request.family != VGK_PLL_NONE;
    return file->audience & 1 << plan->board->toolchain &&
           (file->template_text != clock_model_v_in || has_pll);
}

static bool write_file(const struct file *file, const char *folder, const struct vgk_plan *plan,
                       const struct vgk_fields *fields, struct vgk_outputs *outputs,
                       struct vgk_error *error) {
    char name[64];
    snprintf(name, sizeof name, file->path, plan->board->name);
    char *path = vgk_format(error, "%s/%s", folder, name);
    FILE *stream = path ? vgk_outputs_open(outputs, path, error) : nullptr;
    if (stream && file->template_text)
        vgk_template_write(stream, file->template_text, fields->list);
    bool done = stream && (!file->write || file->write(stream, path, plan, error)) &&
                vgk_outputs_close(outputs, stream, error);
    free(path);
    return done;
}

static bool write_files(const struct vgk_plan *plan, const struct vgk_new_folder *folder,
                        struct vgk_error *error) {
    struct vgk_fields fields = {};
    vgk_plan_describe(plan, folder->name, &fields);
    struct vgk_outputs *outputs = vgk_outputs_new(error);
    bool done = outputs != nullptr;
    for (size_t i = 0; done && i < VGK_COUNT(files); i++)
        done = !belongs(&files[i], plan) ||
               write_file(&files[i], folder->path, plan, &fields, outputs, error);
    done = done && vgk_outputs_commit(outputs, error);
    vgk_outputs_free(outputs);
    return done;
}

static bool write_project(const struct vgk_plan *plan, const char *path, struct vgk_error *error) {
    static const char *const hdl[] = {"art", "rtl", "sim", "constraints", nullptr};
    static const char *const firmware[] = {"art", "include", nullptr};
    struct vgk_new_folder folder = {.path = path,
                                    .subfolders = vgk_plan_is_firmware(plan) ? firmware : hdl};
    if (!vgk_new_folder_make(&folder, error))
        return false;
    bool done = write_files(plan, &folder, error);
    vgk_new_folder_close(&folder, done);
    return done;
}

bool vgk_project_create(const struct vgk_project_desc *desc, struct vgk_project *project,
                        struct vgk_error *error) {
    struct vgk_plan plan;
    bool done =
        vgk_plan_make(&plan, desc, project, error) && write_project(&plan, desc->folder, error);
    vgk_plan_free(&plan);
    return done;
}
