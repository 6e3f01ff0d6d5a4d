#include "monitor/judge.h"
#include <stdlib.h>

enum { LARGEST_WARNED_OFFSET = 8 };

struct axis_picture {
    const struct vgk_axis *mode;
    struct vgk_axis_report *measured;
    struct vgk_placement lit, enabled;
    int fault;   /* the offset, unless a wrong count explains it */
    double time; /* of the offset */
};

static int count_error(int measured, int expected) {
    return measured == VGK_UNMEASURED ? 0 : measured - expected;
}

/* The window hangs on the sync's leading edge, so a pulse that starts early moves the picture by
 * as much. A wrong total means a wrong porch, which leaves no place that could be called right. */
static bool follows_from_counts(const struct axis_picture *axis, int offset) {
    int total = count_error(axis->measured->total, axis->mode->total);
    int sync = count_error(axis->measured->sync, axis->mode->sync);
    if (total)
        return abs(offset) <= abs(total) + abs(sync) + LARGEST_WARNED_OFFSET;
    return sync > 0 ? offset > 0 && offset <= sync : offset < 0 && offset >= sync;
}

/* Lit pixels are what a monitor sees, so they count before a data enable. */
static void find_offset(struct axis_picture *axis) {
    int size = axis->mode->active;
    const struct vgk_placement *proof = nullptr;
    if (axis->lit.size == size || (axis->lit.size < size && axis->lit.offset != 0 &&
                                   (axis->enabled.size != size || axis->enabled.offset == 0)))
        proof = &axis->lit;
    else if (axis->enabled.size == size)
        proof = &axis->enabled;
    if (!proof)
        return;
    axis->fault = follows_from_counts(axis, proof->offset) ? 0 : proof->offset;
    axis->time = axis->fault ? proof->time : NAN;
    /* A smaller picture gives only a bound, which is worth stating where it is a fault. */
    if (proof->size == size || axis->fault)
        axis->measured->offset = proof->offset;
}

static bool porches_swapped(const struct axis_picture *axis) {
    return axis->fault != 0 && axis->fault == axis->mode->front - axis->mode->back;
}

static void hint_offset(struct vgk_finding *finding, const struct axis_picture *h,
                        const struct axis_picture *v) {
    int x = h->fault, hsync_at = h->mode->active + h->mode->front;
    int vsync_at = v->mode->active + v->mode->front;
    if (porches_swapped(h) || porches_swapped(v))
        VGK_SAY(finding->hint,
                "the front and back porches seem swapped: with the picture at 0, hsync starts at "
                "`x == %d` and vsync at `y == %d`",
                hsync_at, vsync_at);
    else if (v->fault == 0 && abs(x) <= LARGEST_WARNED_OFFSET)
        VGK_SAY(finding->hint,
                "%s %d register%s more than %s (a ROM read counts), or hsync does not start at `x "
                "== %d`: delay %s by as much",
                x > 0 ? "color passes" : "the syncs pass", abs(x), vgk_plural(x),
                x > 0 ? "the syncs" : "color", hsync_at,
                x > 0 ? "the syncs" : "color and the active flag");
    else
        VGK_SAY(finding->hint,
                "a sync is early or late: with the picture at 0, hsync starts at `x == %d` and "
                "vsync at `y == %d`. A register delays vsync by one clock, and not by a line",
                hsync_at, vsync_at);
}

static void judge_offset(const struct vgk_trial *trial, const struct axis_picture *h,
                         const struct axis_picture *v) {
    if (!h->fault && !v->fault)
        return;
    bool far = abs(h->fault) > LARGEST_WARNED_OFFSET || abs(v->fault) > LARGEST_WARNED_OFFSET;
    struct vgk_finding *finding = vgk_trial_add(
        trial, VGK_FINDING_PICTURE_OFFSET, far ? VGK_ERROR : VGK_WARNING, fmin(h->time, v->time));
    finding->expected.number = 0;
    finding->measured.number = abs(h->fault) >= abs(v->fault) ? h->fault : v->fault;
    bool exact =
        (!h->fault || h->lit.size == h->mode->active || h->enabled.size == h->mode->active) &&
        (!v->fault || v->lit.size == v->mode->active || v->enabled.size == v->mode->active);
    char shift[128];
    vgk_describe_shift(shift, sizeof shift, h->fault, v->fault);
    VGK_SAY(finding->message,
            "The picture sits %s%s from the window of %s. A monitor would cut that much off, and "
            "show black on the other side%s.",
            exact ? "" : "at least ", shift, trial->report->mode.name,
            far ? "" : ", until it is adjusted");
    hint_offset(finding, h, v);
}

static struct vgk_finding *add_size(const struct vgk_trial *trial, enum vgk_finding_id id,
                                    struct vgk_placement across, struct vgk_placement down) {
    const struct vgk_mode *mode = &trial->report->mode;
    double time = fmin(across.time, down.time);
    struct vgk_finding *finding =
        vgk_trial_add(trial, id, VGK_ERROR, isnan(time) ? trial->stretch->start : time);
    bool wide = id == VGK_FINDING_ACTIVE_SIZE ? across.size != mode->h.active
                                              : across.size > mode->h.active;
    finding->expected.number = wide ? mode->h.active : mode->v.active;
    finding->measured.number = wide ? across.size : down.size;
    return finding;
}

static bool judge_enable(const struct vgk_trial *trial, const struct axis_picture *h,
                         const struct axis_picture *v) {
    enum vgk_enable kind = trial->monitor->desc.source.enable;
    int width = h->mode->active, height = v->mode->active;
    /* Without a whole period, rows may be missing for no fault. */
    bool all_rows = trial->stretch->periods > 0;
    if ((kind != VGK_ENABLE_DATA && kind != VGK_ENABLE_LINK) || h->enabled.size == 0 ||
        (h->enabled.size == width &&
         (all_rows ? v->enabled.size == height : v->enabled.size <= height)))
        return false;
    struct vgk_finding *finding = add_size(trial, VGK_FINDING_ACTIVE_SIZE, h->enabled, v->enabled);
    VGK_SAY(finding->message,
            "The data enable spans %dx%d, and %s is %dx%d. A digital display takes its size from "
            "it, and would scale the picture or refuse it.",
            h->enabled.size, v->enabled.size, trial->report->mode.name, width, height);
    VGK_SAY(finding->hint, "look for `<=` in place of `<`: it is `x < %d && y < %d`", width,
            height);
    return true;
}

static bool too_large(const struct axis_picture *axis, bool enable_is_wrong) {
    return axis->lit.size > axis->mode->active &&
           !(enable_is_wrong && axis->lit.size <= axis->enabled.size);
}

static void judge_blanking(const struct vgk_trial *trial, const struct axis_picture *h,
                           const struct axis_picture *v, bool enable_is_wrong) {
    if (!too_large(h, enable_is_wrong) && !too_large(v, enable_is_wrong))
        return;
    int width = h->mode->active, height = v->mode->active;
    struct vgk_finding *finding = add_size(trial, VGK_FINDING_COLOR_IN_BLANKING, h->lit, v->lit);
    VGK_SAY(finding->message,
            "The lit area is %dx%d, and the window of %s is %dx%d. A monitor takes its black level "
            "from blanking, so it may show dim or wrong colors, or fit the picture wrongly.",
            h->lit.size, v->lit.size, trial->report->mode.name, width, height);
    bool by_one = h->lit.size <= width + 1 && v->lit.size <= height + 1;
    VGK_SAY(finding->hint, "%s: color is `x < %d && y < %d ? rgb : 0`, with the same delay on both",
            by_one ? "look for `<=` in place of `<`" : "gate the color by the active area", width,
            height);
}

static void judge_unknown_color(const struct vgk_trial *trial) {
    struct vgk_incident unknown = trial->stretch->unknown_color;
    if (!unknown.count)
        return;
    long width = vgk_lock_columns_shown(&trial->stretch->lock).size, place = lround(unknown.size);
    struct vgk_finding *finding = vgk_trial_add_unknown(trial, unknown.time);
    VGK_SAY(finding->message,
            "The color is X or Z inside the picture, first at (%ld, %ld). On a board those pixels "
            "could have any color. --raster shows them in magenta.",
            place % width, place / width);
    VGK_SAY(finding->hint, "look for a memory file that was not found, a read past a memory's end, "
                           "or a register with no reset or start value");
}

void vgk_judge_picture(const struct vgk_trial *trial) {
    const struct vgk_stretch *stretch = trial->stretch;
    const struct vgk_lock *lock = &stretch->lock;
    judge_unknown_color(trial);
    /* Uneven lines, and the half line of interlace, move the picture about by themselves. */
    if (!lock->mode || stretch->irregular || lock->mode->interlaced)
        return;
    struct axis_picture h = {&lock->mode->h,
                             &trial->report->h,
                             vgk_area_columns(&stretch->color, lock),
                             vgk_area_columns(&stretch->enable, lock),
                             0,
                             NAN};
    struct axis_picture v = {&lock->mode->v,
                             &trial->report->v,
                             vgk_area_rows(&stretch->color, lock),
                             vgk_area_rows(&stretch->enable, lock),
                             0,
                             NAN};
    find_offset(&h);
    find_offset(&v);
    judge_offset(trial, &h, &v);
    judge_blanking(trial, &h, &v, judge_enable(trial, &h, &v));
}
