#include "timing/mode_build.h"
#include "timing/figure.h"
#include <vgakit/pll.h>

struct axis_words {
    char active[8], front[24], sync[24], back[24], total[24];
};

static const struct axis_words h_words = {"width", "horizontal front porch", "horizontal sync",
                                          "horizontal back porch", "horizontal total"};
static const struct axis_words v_words = {"height", "vertical front porch", "vertical sync",
                                          "vertical back porch", "vertical total"};

bool vgk_mode_check_figure(const char *what, int64_t value, int64_t min, int64_t max,
                           struct vgk_mode_problem *problem) {
    if (value >= min && value <= max)
        return true;
    *problem = (struct vgk_mode_problem){.what = what, .value = value, .min = min, .max = max};
    return false;
}

static bool build_axis(const struct vgk_raw_axis *raw, int fields, const struct axis_words *words,
                       struct vgk_axis *axis, struct vgk_mode_problem *problem) {
    int64_t total = raw->active + raw->front + raw->sync + raw->back;
    *axis = (struct vgk_axis){(uint16_t)raw->active,
                              (uint16_t)(raw->front / fields),
                              (uint16_t)(raw->sync / fields),
                              (uint16_t)(raw->back / fields),
                              (uint16_t)total,
                              raw->sync_positive};
    return vgk_mode_check_figure(words->active, raw->active, 1, VGK_MODE_MAX_TOTAL, problem) &&
           vgk_mode_check_figure(words->front, raw->front, 0, VGK_MODE_MAX_TOTAL, problem) &&
           vgk_mode_check_figure(words->sync, raw->sync, fields, VGK_MODE_MAX_TOTAL, problem) &&
           vgk_mode_check_figure(words->back, raw->back, 0, VGK_MODE_MAX_TOTAL, problem) &&
           vgk_mode_check_figure(words->total, total, 2, VGK_MODE_MAX_TOTAL, problem);
}

bool vgk_mode_build(const struct vgk_raw_mode *raw, struct vgk_mode *mode,
                    struct vgk_mode_problem *problem) {
    struct vgk_mode built = {.pixel_clock_hz = (uint64_t)raw->clock_hz,
                             .source = VGK_MODE_CUSTOM,
                             .interlaced = raw->interlaced};
    if (!build_axis(&raw->h, 1, &h_words, &built.h, problem) ||
        !build_axis(&raw->v, raw->interlaced ? 2 : 1, &v_words, &built.v, problem) ||
        !vgk_mode_check_figure("pixel clock in Hz", raw->clock_hz, 1, VGK_PLL_MAX_HZ, problem))
        return false;
    *mode = built;
    return true;
}

void vgk_mode_set_name(struct vgk_mode *mode, const char *prefix, struct vgk_size_rate size) {
    char *end = prefix ? vgk_append(vgk_append(mode->name, prefix), ":") : mode->name;
    end = vgk_append(vgk_append(end, vgk_figure(size.width, 0, 0).text), "x");
    end = vgk_append(end, vgk_figure(size.height, 0, 0).text);
    end = vgk_append(end, size.interlaced ? "i@" : "@");
    vgk_append(end, vgk_figure(size.refresh_millihz, 3, 0).text);
}
