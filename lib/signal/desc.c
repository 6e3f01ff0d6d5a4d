#include <inttypes.h>
#include <vgakit/signal.h>

constexpr double SECOND_PS = 1e12;
constexpr uint64_t MAX_CLOCK_HZ = 100'000'000'000;
constexpr double MAX_RUN_S = 1e7; /* 64 bits of picoseconds last 1.8e7 s */

static struct vgk_signal_axis standard_axis(const struct vgk_axis *axis) {
    return (struct vgk_signal_axis){
        .active = axis->active,
        .total = axis->total,
        .sync_at = axis->active + axis->front,
        .sync = axis->sync,
        .sync_positive = axis->sync_positive,
    };
}

struct vgk_signal_desc vgk_signal_standard(const struct vgk_mode *mode) {
    return (struct vgk_signal_desc){
        .h = standard_axis(&mode->h),
        .v = standard_axis(&mode->v),
        .pixel_clock_hz = mode->pixel_clock_hz,
        .frames = 2,
        .vsync_phase = vgk_mode_aligns_vsync(mode) ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0,
        .color_bits = 8,
    };
}

struct vgk_pins_info vgk_signal_info(const struct vgk_signal_desc *desc) {
    uint8_t bits = (uint8_t)desc->color_bits;
    return (struct vgk_pins_info){
        .tick_s = 1 / SECOND_PS,
        .clock_ticks = {SECOND_PS / (double)desc->pixel_clock_hz},
        .enable = desc->with_enable ? VGK_ENABLE_DATA : VGK_ENABLE_NONE,
        .color_bits = {bits, bits, bits},
    };
}

static bool check_count(const char *axis, const char *what, int value, int min, int max,
                        struct vgk_error *error) {
    if (value >= min && value <= max)
        return true;
    vgk_fail(error, "the %s %s cannot be %d", axis, what, value);
    return vgk_hint(error, "give %d to %d", min, max);
}

static bool check_axis(const char *name, const struct vgk_signal_axis *axis,
                       struct vgk_error *error) {
    if (!check_count(name, "total", axis->total, 1, VGK_SIGNAL_MAX_TOTAL, error))
        return false;
    if (check_count(name, "active size", axis->active, 1, axis->total, error) &&
        check_count(name, "sync position", axis->sync_at, 0, axis->total - 1, error) &&
        check_count(name, "sync width", axis->sync, 0, axis->total - 1, error))
        return true;
    return vgk_hint(error, "%s, or a total above %d", error->hint, axis->total);
}

static bool check_duration(const struct vgk_signal_desc *desc, struct vgk_error *error) {
    if (desc->pixel_clock_hz < 1 || desc->pixel_clock_hz > MAX_CLOCK_HZ) {
        vgk_fail(error, "the pixel clock cannot be %" PRIu64 " Hz", desc->pixel_clock_hz);
        return vgk_hint(error, "give 1 Hz to 100 GHz");
    }
    double frame_s = (double)desc->h.total * desc->v.total / (double)desc->pixel_clock_hz;
    if (desc->frames < 1 || (double)desc->frames * frame_s > MAX_RUN_S) {
        vgk_fail(error, "a run cannot have %" PRIu64 " frames of %g s", desc->frames, frame_s);
        return vgk_hint(error, "give at least one frame, and at most %.0f s in all", MAX_RUN_S);
    }
    return true;
}

static bool check_picture(const struct vgk_signal_desc *desc, struct vgk_error *error) {
    const struct vgk_image *picture = desc->picture;
    if (!picture || (picture->width <= desc->h.active && picture->height <= desc->v.active))
        return true;
    vgk_fail(error, "a picture of %dx%d pixels does not fit in %dx%d", picture->width,
             picture->height, desc->h.active, desc->v.active);
    return vgk_hint(error, "crop or scale it, or choose a larger mode");
}

bool vgk_signal_check(const struct vgk_signal_desc *desc, struct vgk_error *error) {
    return check_axis("horizontal", &desc->h, error) && check_axis("vertical", &desc->v, error) &&
           check_count("color", "depth", (int)desc->color_bits, 1, 8, error) &&
           check_duration(desc, error) && check_picture(desc, error);
}
