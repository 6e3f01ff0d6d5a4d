/* Which files each kind of project has, and writing them. */
#include "base/array.h"
#include "os/new_folder.h"
#include "project/describe.h"
#include <stdlib.h>
#include <vgakit/mode_file.h>
#include <vgakit/output.h>
#include <vgakit/rom_module.h>

#include "Makefile.in.h"
#include "README.md.in.h"
#include "bouncing_sprite.v.in.h"
#include "clock.sdc.in.h"
#include "clock_model.v.in.h"
#include "gitignore.in.h"
#include "gowin.tcl.in.h"
#include "icestorm.sh.in.h"
#include "info.yaml.in.h"
#include "pico_README.md.in.h"
#include "pico_pins.h.in.h"
#include "pins.cst.in.h"
#include "pins.pcf.in.h"
#include "pins.qsf.in.h"
#include "pins.xdc.in.h"
#include "quartus.tcl.in.h"
#include "sprite_size.vh.in.h"
#include "test_card.v.in.h"
#include "testbench.v.in.h"
#include "tinytapeout.sh.in.h"
#include "top.v.in.h"
#include "top_tinytapeout.v.in.h"
#include "video.v.in.h"
#include "vivado.tcl.in.h"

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
                        struct vgk_error *error) {
    (void)error;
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
    {HDL | PICO, "art/sprite.png", NULL, write_png},
    {HDL | PICO, "Makefile", Makefile_in, NULL},
    {HDL | PICO, ".gitignore", gitignore_in, NULL},
    {HDL, "README.md", README_md_in, NULL},
    {FPGA, "rtl/top.v", top_v_in, NULL},
    {ASIC, "rtl/top.v", top_tinytapeout_v_in, NULL},
    {HDL, "rtl/video.v", video_v_in, NULL},
    {HDL, "rtl/test_card.v", test_card_v_in, NULL},
    {HDL, "rtl/bouncing_sprite.v", bouncing_sprite_v_in, NULL},
    {HDL, "rtl/sprite_rom.v", NULL, write_rom},
    {HDL, "rtl/sprite_size.vh", sprite_size_vh_in, NULL},
    {HDL, "rtl/vga_sync.v", NULL, write_sync},
    {FPGA, "rtl/pixel_clock.v", NULL, write_clock},
    {HDL, "sim/testbench.v", testbench_v_in, NULL},
    {FPGA, "sim/pixel_clock_model.v", clock_model_v_in, NULL},
    {VIVADO, "constraints/%s.xdc", pins_xdc_in, NULL},
    {QUARTUS, "constraints/%s.qsf", pins_qsf_in, NULL},
    {ICESTORM, "constraints/%s.pcf", pins_pcf_in, NULL},
    {GOWIN, "constraints/%s.cst", pins_cst_in, NULL},
    {QUARTUS | GOWIN, "constraints/%s.sdc", clock_sdc_in, NULL},
    {ASIC, "constraints/info.yaml", info_yaml_in, NULL},
    {VIVADO, "build.tcl", vivado_tcl_in, NULL},
    {QUARTUS, "build.tcl", quartus_tcl_in, NULL},
    {GOWIN, "build.tcl", gowin_tcl_in, NULL},
    {ICESTORM, "build.sh", icestorm_sh_in, NULL},
    {ASIC, "build.sh", tinytapeout_sh_in, NULL},
    {PICO, "README.md", pico_README_md_in, NULL},
    {PICO, "include/vga_timing.h", NULL, write_constants},
    {PICO, "include/pixel_clock.h", NULL, write_clock},
    {PICO, "include/vga_pins.h", pico_pins_h_in, NULL},
    {PICO, "include/sprite.h", NULL, write_rom},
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
    FILE *stream = path ? vgk_outputs_open(outputs, path, error) : NULL;
    if (stream && file->template_text)
        vgk_template_write(stream, file->template_text, fields->list);
    bool done = stream && (!file->write || file->write(stream, path, plan, error)) &&
                vgk_outputs_close(outputs, stream, error);
    free(path);
    return done;
}

static bool write_files(const struct vgk_plan *plan, const struct vgk_new_folder *folder,
                        struct vgk_error *error) {
    struct vgk_fields fields = {0};
    vgk_plan_describe(plan, folder->name, &fields);
    struct vgk_outputs *outputs = vgk_outputs_new(error);
    bool done = outputs != NULL;
    for (size_t i = 0; done && i < VGK_COUNT(files); i++)
        done = !belongs(&files[i], plan) ||
               write_file(&files[i], folder->path, plan, &fields, outputs, error);
    done = done && vgk_outputs_commit(outputs, error);
    vgk_outputs_free(outputs);
    return done;
}

static bool write_project(const struct vgk_plan *plan, const char *path, struct vgk_error *error) {
    static const char *const hdl[] = {"art", "rtl", "sim", "constraints", NULL};
    static const char *const firmware[] = {"art", "include", NULL};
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
