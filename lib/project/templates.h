/* The templates of create.c, as strings. */
#ifndef VGAKIT_PROJECT_TEMPLATES_H
#define VGAKIT_PROJECT_TEMPLATES_H

static const char Makefile_in[] = {
#embed "templates/Makefile.in" suffix(, 0)
};
static const char README_md_in[] = {
#embed "templates/README.md.in" suffix(, 0)
};
static const char bouncing_sprite_v_in[] = {
#embed "templates/bouncing_sprite.v.in" suffix(, 0)
};
static const char clock_sdc_in[] = {
#embed "templates/clock.sdc.in" suffix(, 0)
};
static const char clock_model_v_in[] = {
#embed "templates/clock_model.v.in" suffix(, 0)
};
static const char gitignore_in[] = {
#embed "templates/gitignore.in" suffix(, 0)
};
static const char gowin_tcl_in[] = {
#embed "templates/gowin.tcl.in" suffix(, 0)
};
static const char icestorm_sh_in[] = {
#embed "templates/icestorm.sh.in" suffix(, 0)
};
static const char info_yaml_in[] = {
#embed "templates/info.yaml.in" suffix(, 0)
};
static const char pico_README_md_in[] = {
#embed "templates/pico_README.md.in" suffix(, 0)
};
static const char pico_pins_h_in[] = {
#embed "templates/pico_pins.h.in" suffix(, 0)
};
static const char pins_cst_in[] = {
#embed "templates/pins.cst.in" suffix(, 0)
};
static const char pins_pcf_in[] = {
#embed "templates/pins.pcf.in" suffix(, 0)
};
static const char pins_qsf_in[] = {
#embed "templates/pins.qsf.in" suffix(, 0)
};
static const char pins_xdc_in[] = {
#embed "templates/pins.xdc.in" suffix(, 0)
};
static const char quartus_tcl_in[] = {
#embed "templates/quartus.tcl.in" suffix(, 0)
};
static const char sprite_size_vh_in[] = {
#embed "templates/sprite_size.vh.in" suffix(, 0)
};
static const char test_card_v_in[] = {
#embed "templates/test_card.v.in" suffix(, 0)
};
static const char testbench_v_in[] = {
#embed "templates/testbench.v.in" suffix(, 0)
};
static const char tinytapeout_sh_in[] = {
#embed "templates/tinytapeout.sh.in" suffix(, 0)
};
static const char top_v_in[] = {
#embed "templates/top.v.in" suffix(, 0)
};
static const char top_tinytapeout_v_in[] = {
#embed "templates/top_tinytapeout.v.in" suffix(, 0)
};
static const char video_v_in[] = {
#embed "templates/video.v.in" suffix(, 0)
};
static const char vivado_tcl_in[] = {
#embed "templates/vivado.tcl.in" suffix(, 0)
};

#endif
