/* CVT and GTF. Many steps land exactly on a rounding boundary, so times stay exact fractions. */
#include "timing/figure.h"
#include "timing/mode_build.h"

enum {
    CELL_PX = 8,
    SYNC_AND_BACK_US = 550,
    REDUCED_BLANK_US = 460,
    CVT_FRONT_LINES = 3,
    CVT_MIN_BACK_LINES = 7,
    US_MILLIHZ = 1000000000, /* a period in microseconds times its rate in millihertz */
};

struct fraction {
    int64_t over, under;
};

const char *vgk_formula_name(enum vgk_formula formula) {
    static const char names[][8] = {"cvt", "cvt-rb", "cvt-rb2", "gtf"};
    return (size_t)formula < VGK_COUNT(names) ? names[formula] : NULL;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Halves go upward, below zero too. */
static int64_t rounded(int64_t over, int64_t under) {
    int64_t twice = 2 * over + under;
    return twice / (2 * under) - (twice % (2 * under) < 0);
}

/* What is left of a frame, shared among this many lines. */
static struct fraction line_time_us(int64_t millihz, int64_t reserved_us, int64_t lines) {
    return (struct fraction){US_MILLIHZ - reserved_us * millihz, millihz * lines};
}

static int64_t lines_beyond(int64_t time_us, struct fraction line_us) {
    return time_us * line_us.under / line_us.over + 1;
}

/* D / (100 - D), where blanking takes D = 30 - 0.3 T percent of a line of T microseconds. */
static struct fraction blank_per_pixel(struct fraction line_us) {
    return (struct fraction){300 * line_us.under - 3 * line_us.over,
                             700 * line_us.under + 3 * line_us.over};
}

/* CVT tells the monitor the aspect ratio by the width of vsync. */
static int64_t aspect_sync_lines(int64_t width, int64_t height) {
    if (height * 4 / 3 == width)
        return 4;
    if (height * 16 / 9 == width)
        return 5;
    if (height * 16 / 10 == width)
        return 6;
    return (height % 4 == 0 && height * 5 / 4 == width) || height * 15 / 9 == width ? 7 : 10;
}

static int64_t total(const struct vgk_raw_axis *axis) {
    return axis->active + axis->front + axis->sync + axis->back;
}

/* The pulse ends in the middle of the blanking. */
static struct vgk_raw_axis centered_line(int64_t width, int64_t blank, int64_t sync) {
    return (struct vgk_raw_axis){width, blank / 2 - sync, sync, blank / 2, false};
}

static struct vgk_raw_mode cvt(const struct vgk_formula_desc *desc) {
    int64_t width = (int64_t)(desc->width / CELL_PX) * CELL_PX;
    int64_t vsync = aspect_sync_lines(desc->width, desc->height);
    struct fraction line_us =
        line_time_us(desc->refresh_millihz, SYNC_AND_BACK_US, desc->height + CVT_FRONT_LINES);
    int64_t back = larger(lines_beyond(SYNC_AND_BACK_US, line_us) - vsync, CVT_MIN_BACK_LINES);
    struct fraction share = blank_per_pixel(line_us);
    int64_t blank = larger(width * share.over / share.under, width / 4) / 16 * 16;
    return (struct vgk_raw_mode){
        .clock_hz = 4 * (width + blank) * line_us.under / line_us.over * 250000,
        .h = centered_line(width, blank, (width + blank) / 100 * CELL_PX),
        .v = {desc->height, CVT_FRONT_LINES, vsync, back, true},
    };
}

static int64_t reduced_blank_lines(int64_t millihz, int64_t height) {
    return lines_beyond(REDUCED_BLANK_US, line_time_us(millihz, REDUCED_BLANK_US, height));
}

static int64_t clock_millihz(const struct vgk_raw_mode *raw, int64_t refresh_millihz) {
    return refresh_millihz * total(&raw->h) * total(&raw->v);
}

static struct vgk_raw_mode cvt_rb(const struct vgk_formula_desc *desc) {
    int64_t vsync = aspect_sync_lines(desc->width, desc->height);
    int64_t back =
        reduced_blank_lines(desc->refresh_millihz, desc->height) - CVT_FRONT_LINES - vsync;
    struct vgk_raw_mode raw = {
        .h = {(int64_t)(desc->width / CELL_PX) * CELL_PX, 48, 32, 80, true},
        .v = {desc->height, CVT_FRONT_LINES, vsync, larger(back, CVT_MIN_BACK_LINES), false},
    };
    raw.clock_hz = clock_millihz(&raw, desc->refresh_millihz) / 250000000 * 250000;
    return raw;
}

static struct vgk_raw_mode cvt_rb2(const struct vgk_formula_desc *desc) {
    int64_t whole_millihz = (int64_t)((desc->refresh_millihz + 999) / 1000) * 1000;
    bool video = vgk_is_video_rate(desc->refresh_millihz, (uint64_t)whole_millihz);
    int64_t millihz = video ? whole_millihz : desc->refresh_millihz;
    struct vgk_raw_mode raw = {
        .h = {desc->width, 8, 32, 40, true},
        .v = {desc->height, larger(reduced_blank_lines(millihz, desc->height) - 14, 1), 8, 6,
              false},
    };
    raw.clock_hz = clock_millihz(&raw, millihz) / (video ? 1001000 : 1000000) * 1000;
    return raw;
}

static struct vgk_raw_mode gtf(const struct vgk_formula_desc *desc) {
    int64_t width = rounded(desc->width, CELL_PX) * CELL_PX;
    struct fraction guess = line_time_us(desc->refresh_millihz, SYNC_AND_BACK_US, desc->height + 1);
    int64_t back = rounded(SYNC_AND_BACK_US * guess.under, guess.over) - 3;
    struct vgk_raw_mode raw = {.v = {desc->height, 1, 3, back, true}};
    struct fraction share = blank_per_pixel(line_time_us(desc->refresh_millihz, 0, total(&raw.v)));
    int64_t blank = rounded(width * share.over, 16 * share.under) * 16;
    raw.h = centered_line(width, blank, rounded(width + blank, 100) * CELL_PX);
    raw.clock_hz = rounded(clock_millihz(&raw, desc->refresh_millihz), 1000000) * 1000;
    return raw;
}

static struct vgk_raw_mode calculate(const struct vgk_formula_desc *desc) {
    switch (desc->formula) {
    case VGK_FORMULA_CVT:
        return cvt(desc);
    case VGK_FORMULA_CVT_RB:
        return cvt_rb(desc);
    case VGK_FORMULA_CVT_RB2:
        return cvt_rb2(desc);
    default:
        return gtf(desc);
    }
}

bool vgk_mode_calculate(const struct vgk_formula_desc *desc, struct vgk_mode *mode,
                        struct vgk_mode_problem *problem) {
    if (!vgk_mode_check_figure("formula", desc->formula, 0, VGK_FORMULA_GTF, problem) ||
        !vgk_mode_check_figure("width", desc->width, 1, VGK_MODE_MAX_TOTAL, problem) ||
        !vgk_mode_check_figure("height", desc->height, 1, VGK_MODE_MAX_TOTAL, problem) ||
        !vgk_mode_check_figure("rate in thousandths of a Hz", desc->refresh_millihz, 1000,
                               VGK_MODE_MAX_REFRESH_HZ * INT64_C(1000), problem))
        return false;
    struct vgk_raw_mode raw = calculate(desc);
    if (!vgk_mode_build(&raw, mode, problem))
        return false;
    mode->reduced_blanking =
        desc->formula == VGK_FORMULA_CVT_RB || desc->formula == VGK_FORMULA_CVT_RB2;
    vgk_mode_set_name(
        mode, vgk_formula_name(desc->formula),
        (struct vgk_size_rate){desc->width, desc->height, desc->refresh_millihz, false});
    return true;
}
