#include "wave/readings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAME_SCOPE = 30,
    SAME_STEM = 8,
    SAME_STYLE = 4,
    WISHED = 1000,
    RIVAL_MARGIN = 13, /* a color in the same scope, whatever its stem */
    UNRELATED = INT_MIN,
};

/* How well a signal goes with hsync. */
static int affinity(const struct vgk_meaning *anchor, const struct vgk_meaning *other) {
    bool same_scope = anchor->scope == other->scope, same_style = anchor->style == other->style;
    if (other->role == VGK_ROLE_TINY_TAPEOUT && !(same_scope && same_style))
        return UNRELATED;
    return vgk_word_merit(other) - VGK_MERIT_PER_SCOPE * abs(anchor->depth - other->depth) +
           (same_scope ? SAME_SCOPE : 0) + (anchor->stem == other->stem ? SAME_STEM : 0) +
           (same_style ? SAME_STYLE : 0);
}

static struct vgk_part_bits one_bit(struct vgk_bit bit) {
    return (struct vgk_part_bits){1, {bit}};
}

static struct vgk_clue wished_clue(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                                   enum vgk_part part) {
    struct vgk_bit bit = wishes->pinout.parts[part].bits[0];
    return (struct vgk_clue){vgk_meaning_of(clues->signals.at, bit.signal), .bit = bit};
}

static bool add_vsync(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                      struct vgk_reading *reading) {
    int best = UNRELATED;
    if (wishes->given[VGK_PART_VSYNC]) {
        struct vgk_clue wished = wished_clue(clues, wishes, VGK_PART_VSYNC);
        best = affinity(&reading->anchor, &wished.meaning);
        best = best == UNRELATED ? 0 : best;
    }
    for (size_t i = 0; !wishes->given[VGK_PART_VSYNC] && i < clues->vsyncs.count; i++) {
        int score = affinity(&reading->anchor, &clues->vsyncs.at[i].meaning);
        if (score > best) {
            best = score;
            reading->pinout.parts[VGK_PART_VSYNC] = one_bit(clues->vsyncs.at[i].bit);
        }
    }
    if (best == UNRELATED)
        return false;
    reading->score += best;
    return true;
}

static bool holds_sync(const struct vgk_clue *clue, const struct vgk_pinout *pinout) {
    for (const struct vgk_part_bits *part = clue->color; part < clue->color + 3; part++)
        for (int i = 0; i < part->count; i++)
            if (vgk_same_bit(part->bits[i], pinout->parts[VGK_PART_HSYNC].bits[0]) ||
                vgk_same_bit(part->bits[i], pinout->parts[VGK_PART_VSYNC].bits[0]))
                return true;
    return false;
}

static int color_score(const struct vgk_reading *reading, const struct vgk_wishes *wishes,
                       const struct vgk_clue *clue) {
    const struct vgk_meaning *anchor = &reading->anchor, *meaning = &clue->meaning;
    int score = holds_sync(clue, &reading->pinout) ? UNRELATED : affinity(anchor, meaning);
    for (int i = 0; score != UNRELATED && i < 3; i++) {
        const struct vgk_part_bits *wished = &wishes->pinout.parts[VGK_PART_RED + i];
        if (wished->count && clue->color[i].count &&
            wished->bits[0].signal == clue->color[i].bits[0].signal)
            return score + WISHED;
    }
    bool same_stem = meaning->stem == anchor->stem;
    if (vgk_is_foreign(meaning) && !same_stem)
        return UNRELATED;
    if (meaning->role == VGK_ROLE_PIXEL &&
        (meaning->scope != anchor->scope ||
         !(same_stem || !meaning->stem || meaning->traits & VGK_TRAIT_VIDEO)))
        return UNRELATED;
    return score;
}

static int color_bits(const struct vgk_clue *clue) {
    return clue->color[0].count + clue->color[1].count + clue->color[2].count;
}

static bool has_narrow_namesake(struct vgk_signal_list signals, size_t signal) {
    const char *leaf = vgk_leaf_name(signals.at[signal].name);
    for (size_t i = 0; i < signals.count; i++)
        if (i != signal && signals.at[i].width == 1 &&
            strcmp(vgk_leaf_name(signals.at[i].name), leaf) == 0)
            return true;
    return false;
}

/* Verilog makes a wire of one bit for each bus that a testbench forgot to declare. */
static bool is_undeclared(const struct vgk_clues *clues, const struct vgk_clue *clue) {
    if (color_bits(clue) > 3 || !vgk_is_in_testbench(clues->signals.at[clue->meaning.signal].name))
        return false;
    bool wider_inside = false;
    for (size_t i = 0; i < clues->colors.count; i++) {
        const struct vgk_clue *inner = &clues->colors.at[i];
        if (inner->meaning.depth != clue->meaning.depth + 1)
            continue;
        if (color_bits(inner) == color_bits(clue))
            return false;
        wider_inside |= inner->meaning.role == clue->meaning.role;
    }
    return wider_inside && !has_narrow_namesake(clues->signals, clue->meaning.signal);
}

static void take_color(const struct vgk_wishes *wishes, const struct vgk_clue *clue,
                       struct vgk_part_bits color[3]) {
    for (int i = 0; i < 3; i++)
        color[i] = wishes->given[VGK_PART_RED + i] ? wishes->pinout.parts[VGK_PART_RED + i]
                                                   : clue->color[i];
}

static void add_color(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                      struct vgk_reading *reading) {
    int scores[VGK_MAX_CLUES], best = UNRELATED;
    const struct vgk_clue *chosen = nullptr;
    for (size_t i = 0; i < clues->colors.count; i++) {
        scores[i] = color_score(reading, wishes, &clues->colors.at[i]);
        if (scores[i] < WISHED / 2 && is_undeclared(clues, &clues->colors.at[i]))
            scores[i] = UNRELATED;
        if (scores[i] > best) {
            best = scores[i];
            chosen = &clues->colors.at[i];
        }
    }
    if (!chosen)
        return;
    take_color(wishes, chosen, &reading->pinout.parts[VGK_PART_RED]);
    reading->score += best > 0 ? best / 4 : 0;
    /* VGA_R beside VGA_HS is the pin, even if it stays black. */
    if (chosen->meaning.stem && chosen->meaning.stem == reading->anchor.stem)
        return;
    for (size_t i = 0; i < clues->colors.count; i++) {
        const struct vgk_clue *clue = &clues->colors.at[i];
        if (clue != chosen && scores[i] != UNRELATED && scores[i] >= best - RIVAL_MARGIN &&
            clue->meaning.scope == chosen->meaning.scope &&
            reading->rival_count < VGK_MAX_COLOR_CHOICES)
            take_color(wishes, clue, reading->rivals[reading->rival_count++]);
    }
}

struct enable_choice {
    enum vgk_enable kind;
    enum vgk_proof proof;
};

static struct enable_choice weigh_enable(const struct vgk_meaning *anchor,
                                         const struct vgk_meaning *meaning, bool among_ports) {
    bool same_stem = meaning->stem == anchor->stem, video = meaning->traits & VGK_TRAIT_VIDEO;
    bool family = same_stem && video;
    if (meaning->scope != anchor->scope ||
        !(same_stem ||
          (among_ports && (!meaning->stem || (video && vgk_word_merit(meaning) >= 0)))))
        return (struct enable_choice){VGK_ENABLE_NONE, VGK_PROOF_NONE};
    if (meaning->role == VGK_ROLE_BLANK && (video || meaning->traits & VGK_TRAIT_NEGATED) &&
        (family || among_ports))
        return (struct enable_choice){VGK_ENABLE_DAC, VGK_PROOF_NONE};
    if (meaning->role == VGK_ROLE_DE && (family || (among_ports && (same_stem || video))))
        return meaning->traits & VGK_TRAIT_LINK
                   ? (struct enable_choice){VGK_ENABLE_LINK, VGK_PROOF_NONE}
                   : (struct enable_choice){VGK_ENABLE_DATA,
                                            family ? VGK_PROOF_NONE : VGK_PROOF_DARK_OUTSIDE};
    return (struct enable_choice){VGK_ENABLE_DATA, VGK_PROOF_SHARED_EDGE};
}

static void add_enable(const struct vgk_clues *clues, struct vgk_reading *reading) {
    const struct vgk_meaning *anchor = &reading->anchor;
    bool among_ports =
        !clues->has_counters || vgk_is_in_testbench(clues->signals.at[anchor->signal].name);
    struct vgk_pinout *pinout = &reading->pinout;
    for (size_t i = 0; i < clues->enables.count; i++) {
        const struct vgk_clue *clue = &clues->enables.at[i];
        struct enable_choice choice = weigh_enable(anchor, &clue->meaning, among_ports);
        if (choice.kind == VGK_ENABLE_NONE || choice.kind < pinout->enable ||
            (choice.kind == pinout->enable && choice.proof >= reading->proof))
            continue;
        pinout->parts[VGK_PART_ENABLE] = one_bit(clue->bit);
        pinout->enable = choice.kind;
        pinout->enable_active_low = vgk_enable_is_active_low(&clue->meaning);
        reading->proof = choice.proof;
    }
}

static void add_reading(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                        const struct vgk_clue *hsync, struct vgk_readings *readings) {
    struct vgk_reading reading = {
        .score = 2 * hsync->meaning.merit, .anchor = hsync->meaning, .pinout = wishes->pinout};
    reading.pinout.parts[VGK_PART_HSYNC] = one_bit(hsync->bit);
    if (!add_vsync(clues, wishes, &reading))
        return;
    add_color(clues, wishes, &reading);
    if (!wishes->given[VGK_PART_ENABLE])
        add_enable(clues, &reading);

    size_t place = readings->count;
    while (place && readings->at[place - 1].score < reading.score)
        place--;
    if (place == VGK_MAX_READINGS)
        return;
    readings->count += readings->count < VGK_MAX_READINGS;
    memmove(readings->at + place + 1, readings->at + place,
            (readings->count - 1 - place) * sizeof reading);
    readings->at[place] = reading;
}

void vgk_readings_list(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                       struct vgk_readings *readings) {
    readings->count = 0;
    if (wishes->given[VGK_PART_HSYNC]) {
        struct vgk_clue wished = wished_clue(clues, wishes, VGK_PART_HSYNC);
        add_reading(clues, wishes, &wished, readings);
        return;
    }
    for (size_t i = 0; i < clues->hsyncs.count; i++)
        add_reading(clues, wishes, &clues->hsyncs.at[i], readings);
}

void vgk_pinout_drop_enable(struct vgk_pinout *pinout) {
    pinout->parts[VGK_PART_ENABLE].count = 0;
    pinout->enable = VGK_ENABLE_NONE;
}

bool vgk_fail_no_sync(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                      struct vgk_error *error) {
    bool hsync = wishes->given[VGK_PART_HSYNC] || clues->hsyncs.count;
    bool vsync = wishes->given[VGK_PART_VSYNC] || clues->vsyncs.count;
    const char *missing = hsync == vsync ? "hsync and vsync" : hsync ? "vsync" : "hsync";
    vgk_fail(error, "found no %s among %zu signal%s", missing, clues->signals.count,
             clues->signals.count == 1 ? "" : "s");
    return vgk_hint(error, "name %s, as in --hsync vga_hs or --vsync 'pins[3]'",
                    hsync == vsync ? "them" : "it");
}

bool vgk_fail_two_displays(struct vgk_signal_list signals, const struct vgk_pinout *first,
                           const struct vgk_pinout *second, struct vgk_error *error) {
    struct vgk_pin_names *a = vgk_pinout_names(first, signals.at, signals.count, error);
    struct vgk_pin_names *b =
        a ? vgk_pinout_names(second, signals.at, signals.count, error) : nullptr;
    if (b) {
        vgk_fail(error, "two displays are equally good: %s with %s, and %s with %s", a->hsync,
                 a->vsync, b->hsync, b->vsync);
        vgk_hint(error, "choose one with --hsync '%s' or --hsync '%s'", a->hsync, b->hsync);
    }
    free(a);
    free(b);
    return false;
}
