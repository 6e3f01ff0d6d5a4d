#include "wave/readings.h"

#include <stdlib.h>

static bool choose_by_name(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                           struct vgk_pinout *pinout, struct vgk_error *error) {
    struct vgk_readings readings;
    vgk_readings_list(clues, wishes, &readings);
    if (!readings.count)
        return vgk_fail_no_sync(clues, wishes, error);
    const struct vgk_reading *best = &readings.at[0], *next = &readings.at[1];
    if (readings.count > 1 && next->score == best->score) {
        if (!((best->anchor.traits | next->anchor.traits) & VGK_TRAIT_SPARE))
            return vgk_fail_two_displays(clues->signals, &best->pinout, &next->pinout, error);
        best = best->anchor.traits & VGK_TRAIT_SPARE ? next : best;
    }
    *pinout = best->pinout;
    if (best->proof == VGK_PROOF_SHARED_EDGE && vgk_pinout_has_color(pinout))
        vgk_pinout_drop_enable(pinout);
    return true;
}

bool vgk_pinout_choose(const struct vgk_signal *signals, size_t count,
                       const struct vgk_pin_names *request, struct vgk_pinout *pinout,
                       struct vgk_error *error) {
    struct vgk_signal_list list = {signals, count};
    struct vgk_wishes wishes;
    if (!vgk_request_resolve(list, request, &wishes, error))
        return false;
    struct vgk_clues *clues = vgk_clues_gather(list, error);
    if (!clues)
        return false;
    clues->has_counters = false; /* these are ports, whatever they are called */
    bool chosen = choose_by_name(clues, &wishes, pinout, error);
    free(clues);
    return chosen;
}

void vgk_pinout_describe(const struct vgk_pinout *pinout, struct vgk_pins_info *info) {
    info->enable = pinout->enable;
    for (int i = 0; i < 3; i++)
        info->color_bits[i] = (uint8_t)pinout->parts[VGK_PART_RED + i].count;
}
