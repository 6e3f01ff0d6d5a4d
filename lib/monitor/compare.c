#include "base/minmax.h"
#include "monitor/finding.h"
#include <stdlib.h>
#include <vgakit/compare.h>

enum { SHIFT_REACH = 8, DIFFERENT_COLOR = 0xFF2020 };

struct difference {
    long count;
    int first_x, first_y, left, right, bottom;
    int largest_step; /* in any channel */
};

static vgk_argb color_at(const struct vgk_image *image, int x, int y) {
    return image->pixels[(size_t)y * (size_t)image->width + (size_t)x] & ~VGK_OPAQUE;
}

static bool holds(const struct vgk_image *image, int x, int y) {
    return x >= 0 && x < image->width && y >= 0 && y < image->height;
}

static struct difference measure(const struct vgk_image *frame, const struct vgk_image *expected) {
    struct difference found = {.left = frame->width};
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            vgk_argb a = color_at(frame, x, y), b = color_at(expected, x, y);
            if (a == b)
                continue;
            if (found.count++ == 0) {
                found.first_x = x;
                found.first_y = y;
            }
            found.left = VGK_MIN(found.left, x);
            found.right = VGK_MAX(found.right, x);
            found.bottom = y;
            for (int shift = 0; shift < 24; shift += 8)
                found.largest_step = VGK_MAX(
                    found.largest_step, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
        }
    }
    return found;
}

/* Any shift fits a plain picture whose edge alone differs, so one that mends no pixel must bring in
 * the black of blanking. Starts at a row that differs, where a wrong guess fails soonest. */
static bool is_shifted(const struct vgk_image *frame, const struct vgk_image *expected, int right,
                       int down, int first_row) {
    bool mends = false, brings_black = true;
    for (int i = 0; i < frame->height; i++) {
        int y = (first_row + i) % frame->height;
        for (int x = 0; x < frame->width; x++) {
            vgk_argb color = color_at(frame, x, y);
            if (!holds(expected, x - right, y - down))
                brings_black &= color == 0;
            else if (color == color_at(expected, x - right, y - down))
                mends |= color != color_at(expected, x, y);
            else
                return false;
        }
    }
    return mends || brings_black;
}

/* Tries the measured offset, then the near shifts, the shortest first. */
static bool find_shift(const struct vgk_report *report, const struct vgk_image *frame,
                       const struct vgk_image *expected, int first_row, int *right, int *down) {
    *right = report->h.offset == VGK_UNMEASURED ? 0 : report->h.offset;
    *down = report->v.offset == VGK_UNMEASURED ? 0 : report->v.offset;
    if (is_shifted(frame, expected, *right, *down, first_row))
        return true;
    for (int length = 1; length <= 2 * SHIFT_REACH; length++) {
        for (*down = -SHIFT_REACH; *down <= SHIFT_REACH; ++*down) {
            for (*right = -SHIFT_REACH; *right <= SHIFT_REACH; ++*right) {
                if (abs(*right) + abs(*down) == length &&
                    is_shifted(frame, expected, *right, *down, first_row))
                    return true;
            }
        }
    }
    return false;
}

static void explain(struct vgk_finding *finding, const struct vgk_report *report,
                    const struct vgk_image *frame, const struct vgk_image *expected,
                    struct difference found) {
    char cause[192] = "No shift explains it.";
    int right, down;
    if (find_shift(report, frame, expected, found.first_y, &right, &down)) {
        char shift[128];
        vgk_describe_shift(shift, sizeof shift, right, down);
        VGK_SAY(cause, "A shift explains it: the picture sits %s.", shift);
        VGK_SAY(finding->hint, "count the registers from x and y to the color, and to the syncs");
    } else if (found.largest_step <= 17) {
        VGK_SAY(finding->hint, "the colors are close: if the expected picture has more bits than "
                               "the pins, reduce it with `vgakit rom` and `vgakit preview`");
    } else {
        VGK_SAY(finding->hint, "look at the diff picture; in an animation, the last frame counts");
    }
    finding->expected.number = 0;
    finding->measured.number = (double)found.count;
    VGK_SAY(finding->message,
            "%ld pixel%s from the expected picture, within (%d, %d) to (%d, %d). The first, at "
            "(%d, %d), is #%06X and should be #%06X. %s",
            found.count, found.count == 1 ? " differs" : "s differ", found.left, found.first_y,
            found.right, found.bottom, found.first_x, found.first_y,
            (unsigned)color_at(frame, found.first_x, found.first_y),
            (unsigned)color_at(expected, found.first_x, found.first_y), cause);
}

bool vgk_compare_judge(struct vgk_report *report, const struct vgk_image *frame,
                       const struct vgk_image *expected) {
    bool same_size = frame && frame->width == expected->width && frame->height == expected->height;
    struct difference found = same_size ? measure(frame, expected) : (struct difference){};
    if (same_size && found.count == 0)
        return true;
    struct vgk_finding *finding =
        vgk_report_add(report, VGK_FINDING_PICTURE_MISMATCH, VGK_ERROR, report->picture_time_ns);
    if (same_size) {
        explain(finding, report, frame, expected, found);
        return false;
    }
    VGK_SAY(finding->expected.text, "%dx%d", expected->width, expected->height);
    if (frame)
        VGK_SAY(finding->measured.text, "%dx%d", frame->width, frame->height);
    else
        VGK_SAY(finding->measured.text, "no picture");
    VGK_SAY(finding->message, "The expected picture is %s, and the signal gives %s.",
            finding->expected.text, finding->measured.text);
    VGK_SAY(finding->hint, "%s",
            frame ? "the expected picture must have the size of the mode's window"
                  : "mend the findings above, or let the simulation run for two frames or more");
    return false;
}

bool vgk_compare_draw(const struct vgk_image *frame, const struct vgk_image *expected,
                      struct vgk_image *diff, struct vgk_error *error) {
    if (!vgk_image_reserve(diff, VGK_MAX(frame->width, expected->width),
                           VGK_MAX(frame->height, expected->height), error))
        return false;
    vgk_argb *pixel = diff->pixels;
    for (int y = 0; y < diff->height; y++) {
        for (int x = 0; x < diff->width; x++) {
            bool same = holds(frame, x, y) && holds(expected, x, y) &&
                        color_at(frame, x, y) == color_at(expected, x, y);
            *pixel++ =
                VGK_OPAQUE | (same ? color_at(frame, x, y) >> 2 & 0x3F3F3F : DIFFERENT_COLOR);
        }
    }
    return true;
}
