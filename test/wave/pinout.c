/* Pins chosen from a port list, by names and widths alone. */
#include "support/suite.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/pinout.h>

static const struct {
    const char *ports; /* "name" or "name/width" */
    const char *pins;  /* hsync, vsync, red, green, blue, de, blank; or the error's start */
} cases[] = {
    {"led/16 Hsync Vsync vgaRed/4 vgaGreen/4 vgaBlue/4", "Hsync Vsync vgaRed vgaGreen vgaBlue - -"},
    {"LEDR/10 LEDG/8 VGA_CLK VGA_SYNC_N VGA_BLANK_N VGA_HS VGA_VS VGA_R/8 VGA_G/8 VGA_B/8",
     "VGA_HS VGA_VS VGA_R VGA_G VGA_B - VGA_BLANK_N"},
    {"o_VGA_HSync o_VGA_VSync o_VGA_Red_0 o_VGA_Red_1 o_VGA_Grn_0 o_VGA_Blu_0",
     "o_VGA_HSync o_VGA_VSync o_VGA_Red_1,o_VGA_Red_0 o_VGA_Grn_0 o_VGA_Blu_0 - -"},
    {"uio_out/8 uio_oe/8 uo_out/8",
     "uo_out[7] uo_out[3] uo_out[0],uo_out[4] uo_out[1],uo_out[5] uo_out[2],uo_out[6] - -"},
    {"h_sync v_sync rgb/8", "h_sync v_sync rgb[7:5] rgb[4:2] rgb[1:0] - -"},
    {"lcd_hs lcd_vs lcd_de lcd_rgb/16",
     "lcd_hs lcd_vs lcd_rgb[15:11] lcd_rgb[10:5] lcd_rgb[4:0] lcd_de -"},
    {"VGA_HS_O VGA_VS_O VGA_Ro/5 VGA_Go/5 VGA_Bo/5", "VGA_HS_O VGA_VS_O VGA_Ro VGA_Go VGA_Bo - -"},
    {"ohs ovs ored ogreen oblue", "ohs ovs ored ogreen oblue - -"},
    {"VGA_R VGA_G VGA_B VGA_H VGA_V", "VGA_H VGA_V VGA_R VGA_G VGA_B - -"},
    {"VGAHs VGAVs VGARed VGAGreen VGABlue", "VGAHs VGAVs VGARed VGAGreen VGABlue - -"},
    {"HSo VSo RGBo/3", "HSo VSo RGBo[2] RGBo[1] RGBo[0] - -"},
    {"hs vs go", "hs vs - - - - -"},
    {"hs vs pixel", "hs vs pixel pixel pixel - -"},
    {"hs vs led_r led_g led_b", "hs vs - - - - -"},
    {"hsync red green blue", "found no vsync"},
    {"a_hs a_vs c_hs c_vs", "two displays are equally good"},
};

static size_t split_ports(char *text, struct vgk_signal *signals) {
    size_t count = 0;
    for (char *name = strtok(text, " "); name; name = strtok(nullptr, " ")) {
        char *slash = strchr(name, '/');
        signals[count++] = (struct vgk_signal){
            .name = name, .width = slash ? (int)strtol(slash + 1, nullptr, 10) : 1};
        if (slash)
            *slash = '\0';
    }
    return count;
}

static const char *shown(const char *name) {
    return name ? name : "-";
}

START_TEST(ports_of_usual_boards) {
    char ports[256], pins[256];
    struct vgk_signal signals[16];
    struct vgk_pinout pinout;
    struct vgk_error error;
    snprintf(ports, sizeof ports, "%s", cases[_i].ports);
    size_t count = split_ports(ports, signals);
    if (!vgk_pinout_choose(signals, count, nullptr, &pinout, &error)) {
        ck_assert_msg(strstr(error.message, cases[_i].pins) == error.message, "%s", error.message);
        return;
    }
    struct vgk_pin_names *names = vgk_pinout_names(&pinout, signals, count, &error);
    snprintf(pins, sizeof pins, "%s %s %s %s %s %s %s", names->hsync, names->vsync,
             shown(names->red), shown(names->green), shown(names->blue), shown(names->de),
             shown(names->blank));
    free(names);
    ck_assert_str_eq(pins, cases[_i].pins);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, ports_of_usual_boards, 0, (int)VGK_COUNT(cases));
}
