#include "wave/finder.h"

#include "wave/conduct.h"
#include "wave/outside.h"
#include "wave/time_base.h"

#include <stdlib.h>
#include <string.h>

struct finder {
    struct vgk_survey *survey;
    struct vgk_signal_list signals;
    struct vgk_wishes wishes;
    struct vgk_clues *clues;
    struct vgk_readings readings;
    struct vgk_clock_candidates clocks;
    struct vgk_ruling ruling;

    struct vgk_pool pool;
    struct vgk_sync_pair pair;
    struct vgk_outside outside;
    bool syncs_are_nameless, color_is_nameless, clock_is_wished;
};

static bool color_is_wished(const struct finder *finder) {
    const bool *given = finder->wishes.given;
    return given[VGK_PART_RED] || given[VGK_PART_GREEN] || given[VGK_PART_BLUE];
}

static bool color_is_open(const struct finder *finder, const struct vgk_pinout *pinout) {
    return !vgk_pinout_has_color(pinout) && !color_is_wished(finder);
}

/* -1 for a part that is absent. */
static int depth_of(const struct finder *finder, const struct vgk_part_bits *part) {
    return part->count ? vgk_name_depth(finder->signals.at[part->bits[0].signal].name) : -1;
}

static bool color_is_inside(const struct finder *finder, const struct vgk_pinout *pinout) {
    for (int part = VGK_PART_RED; part <= VGK_PART_BLUE; part++)
        if (depth_of(finder, &pinout->parts[part]) >
            depth_of(finder, &pinout->parts[VGK_PART_HSYNC]))
            return true;
    return false;
}

static void add_clock(struct finder *finder, struct vgk_bit bit) {
    if (finder->clocks.count < VGK_MAX_CLOCK_CANDIDATES)
        finder->clocks.at[finder->clocks.count++] = bit;
}

/* An input clock is outermost, and not named for the pixels. A dump with no such name may still
 * have a clock among its first single bits. */
static void list_clocks(struct finder *finder) {
    enum { UNNAMED_CANDIDATES = 32 };
    const struct vgk_clue_list *named = &finder->clues->clocks;
    bool taken[VGK_MAX_CLUES] = {};
    for (size_t round = 0; round < named->count; round++) {
        size_t best = 0;
        int best_cost = INT32_MAX;
        for (size_t i = 0; i < named->count; i++) {
            const struct vgk_meaning *meaning = &named->at[i].meaning;
            int cost = 2 * meaning->depth + (meaning->traits & VGK_TRAIT_VIDEO ? 1 : 0);
            if (!taken[i] && cost < best_cost)
                best = i, best_cost = cost;
        }
        taken[best] = true;
        add_clock(finder, named->at[best].bit);
    }
    finder->clocks.named = finder->clocks.count;
    for (size_t i = 0; !finder->clocks.named && i < finder->signals.count; i++)
        if (finder->signals.at[i].width == 1 && finder->clocks.count < UNNAMED_CANDIDATES)
            add_clock(finder, (struct vgk_bit){i, 0});
}

/* Such as "clk", where "pix_clk" or "clk25" may be divided from the clock that writes the rows. */
static bool has_plain_clock(const struct finder *finder) {
    if (!finder->clocks.named || finder->survey->source->rows_are_clocks)
        return false;
    struct vgk_meaning meaning = vgk_meaning_of(finder->signals.at, finder->clocks.at[0].signal);
    return vgk_word_merit(&meaning) >= 0 && !(meaning.traits & VGK_TRAIT_VIDEO);
}

static bool follow_clocks(struct finder *finder, const char *wished, struct vgk_error *error) {
    struct vgk_bit bit;
    if (wished && !vgk_request_bit(finder->signals, wished, &bit, error))
        return false;
    if (wished)
        add_clock(finder, bit);
    list_clocks(finder);
    finder->clock_is_wished = wished != nullptr;
    finder->clocks.first_is_sure = wished || has_plain_clock(finder);
    for (size_t i = 0; i < finder->clocks.count; i++)
        if (!vgk_survey_follow(finder->survey, finder->clocks.at[i], VGK_METERED, error))
            return false;
    return true;
}

static bool follow_named_pins(struct finder *finder, struct vgk_error *error) {
    struct vgk_survey *survey = finder->survey;
    const struct vgk_pinout *best = &finder->readings.at[0].pinout;
    const struct vgk_bit *sync =
        survey->source->is_capture ? nullptr : best->parts[VGK_PART_HSYNC].bits;
    if (!vgk_readings_follow(&finder->readings, survey, error) ||
        !vgk_outside_follow(&finder->outside, &finder->readings, error))
        return false;
    return (!color_is_open(finder, best) && !color_is_inside(finder, best)) ||
           vgk_pool_gather(&finder->pool, survey, sync, error);
}

static bool follow_pins(struct finder *finder, struct vgk_error *error) {
    struct vgk_survey *survey = finder->survey;
    finder->outside = (struct vgk_outside){survey, finder->clues, .wishes = &finder->wishes};
    vgk_readings_list(finder->clues, &finder->wishes, &finder->readings);
    if (finder->readings.count)
        return follow_named_pins(finder, error);
    finder->syncs_are_nameless = true;
    const struct vgk_part_bits *wished = finder->wishes.pinout.parts;
    for (int part = VGK_PART_HSYNC; part <= VGK_PART_VSYNC; part++)
        if (wished[part].count &&
            !vgk_survey_follow(survey, wished[part].bits[0], VGK_METERED, error))
            return false;
    return vgk_survey_follow_parts(survey, wished, VGK_PART_COUNT, error) &&
           vgk_pool_gather(&finder->pool, survey, nullptr, error);
}

/* Leaves the ruling without a reading while there are no syncs. */
static bool rule(struct finder *finder, struct vgk_error *error) {
    struct vgk_ruling *ruling = &finder->ruling;
    if (finder->syncs_are_nameless) {
        finder->pair = vgk_pool_find_syncs(&finder->pool, finder->survey, &finder->wishes);
        *ruling = (struct vgk_ruling){};
        if (!finder->pair.has_hsync || !finder->pair.has_vsync)
            return true;
        vgk_readings_around(finder->clues, &finder->wishes, finder->survey, finder->pair.hsync,
                            finder->pair.vsync, &finder->readings);
    }
    if (!vgk_readings_try(&finder->readings, &finder->wishes, finder->survey, ruling, error))
        return false;
    if (finder->syncs_are_nameless || finder->pool.count > 2)
        ruling->settled &=
            vgk_has_seen_frame(finder->survey, ruling->pinout.parts[VGK_PART_VSYNC].bits[0]);
    ruling->settled &= vgk_outside_is_settled(&finder->outside, ruling);
    return true;
}

static bool survey_until_settled(struct finder *finder, struct vgk_error *error) {
    struct vgk_survey *survey = finder->survey;
    for (;;) {
        if (!vgk_survey_advance(survey, error) || !rule(finder, error))
            return false;
        bool full = vgk_survey_is_full(survey);
        if (finder->ruling.settled || vgk_survey_has_ended(survey) ||
            (full && finder->ruling.reading))
            return true;
        if (full && !vgk_survey_restart(survey, error))
            return false;
    }
}

static const char *name_bit(const struct finder *finder, struct vgk_bit bit,
                            char name[VGK_ERROR_BYTES]) {
    const struct vgk_signal *signal = &finder->signals.at[bit.signal];
    snprintf(name, VGK_ERROR_BYTES, signal->width > 1 ? "%s[%d]" : "%s", signal->name,
             signal->right_index + (signal->ascending ? -bit.position : bit.position));
    return name;
}

static bool check_ruling(const struct finder *finder, struct vgk_error *error) {
    const struct vgk_ruling *ruling = &finder->ruling;
    char hsync[VGK_ERROR_BYTES];
    if (ruling->tied)
        return vgk_fail_two_displays(finder->signals, &ruling->pinout, &ruling->tied->pinout,
                                     error);
    if (ruling->reading && finder->pair.has_twin) {
        char twin[VGK_ERROR_BYTES];
        vgk_fail(error, "%s and %s both pulse like hsync",
                 name_bit(finder, finder->pair.hsync, hsync),
                 name_bit(finder, finder->pair.twin, twin));
        return vgk_hint(error, "choose one with --hsync '%s' or --hsync '%s'", hsync, twin);
    }
    if (ruling->reading)
        return true;
    if (finder->pair.has_hsync) {
        vgk_fail(error, "%s could be hsync, but no signal is named like vsync or pulses like it",
                 name_bit(finder, finder->pair.hsync, hsync));
        return vgk_hint(error, "record at least two frames, or name it with --vsync");
    }
    vgk_fail_no_sync(finder->clues, &finder->wishes, error);
    return vgk_hint(error, "%s; --list-signals shows what the file has", error->hint);
}

static void write_notes(const struct finder *finder, struct vgk_notes *notes) {
    const struct vgk_ruling *ruling = &finder->ruling;
    const struct vgk_reading *other = ruling->livelier ? ruling->livelier : ruling->second;
    char hsync[VGK_ERROR_BYTES], vsync[VGK_ERROR_BYTES];
    name_bit(finder, ruling->pinout.parts[VGK_PART_HSYNC].bits[0], hsync);
    name_bit(finder, ruling->pinout.parts[VGK_PART_VSYNC].bits[0], vsync);
    if (finder->syncs_are_nameless && !finder->wishes.given[VGK_PART_HSYNC])
        VGK_NOTE(notes, "%s and %s were taken for hsync and vsync by their rhythm", hsync, vsync);
    if (finder->color_is_nameless)
        VGK_NOTE(notes, "the color signals have no telling names, so they were taken in their "
                        "order: if the picture's colors are wrong, give --red, --green and --blue");
    else if (color_is_open(finder, &ruling->pinout))
        VGK_NOTE(notes, "found no color signals, so the picture is not judged: name them with "
                        "--red, --green and --blue, or --rgb");
    if (other) {
        char name[VGK_ERROR_BYTES];
        name_bit(finder, other->pinout.parts[VGK_PART_HSYNC].bits[0], name);
        if (ruling->livelier)
            VGK_NOTE(notes,
                     "%s pulses while %s stays still: connect them, or judge the inner signals "
                     "with --hsync '%s'",
                     name, hsync, name);
        else
            VGK_NOTE(notes, "there is a second display: judge it with --hsync '%s'", name);
    }
    if (finder->survey->restarted)
        VGK_NOTE(notes, "the start of the run was used up in finding the syncs, and is not judged: "
                        "to judge it too, give --hsync and --vsync");
}

static void describe(const struct finder *finder, struct vgk_choice *choice,
                     struct vgk_notes *notes) {
    const struct vgk_survey *survey = finder->survey;
    struct vgk_pins_info *info = &choice->info;
    struct vgk_bit hsync = finder->ruling.pinout.parts[VGK_PART_HSYNC].bits[0];
    choice->pinout = finder->ruling.pinout;
    *info = survey->source->info;
    vgk_pinout_describe(&choice->pinout, info);
    if (survey->source->is_capture && info->sample_ticks == 0 && info->tick_s > 0)
        info->sample_ticks = vgk_time_base_sample_ticks(survey, hsync);
    const struct vgk_bit *clock = vgk_time_base_clocks(survey, &finder->clocks, hsync, info);
    choice->clock = clock ? finder->signals.at[clock->signal].name : nullptr;
    if (finder->clock_is_wished && clock != finder->clocks.at) {
        char wished[VGK_ERROR_BYTES];
        VGK_NOTE(notes, "%s is no steady clock in this file, so it was not used",
                 name_bit(finder, finder->clocks.at[0], wished));
    }
}

/* False, with the pins as they were, where the pool has none. */
static bool take_nameless_color(const struct finder *finder, const struct vgk_pool *pool,
                                struct vgk_pinout *pins) {
    struct vgk_pinout found = *pins;
    for (int part = VGK_PART_RED; part <= VGK_PART_BLUE; part++)
        found.parts[part].count = 0;
    if (color_is_wished(finder) || !vgk_pool_find_color(pool, finder->survey, &found))
        return false;
    *pins = found;
    return true;
}

static bool have_same_outline(const struct vgk_survey *survey, const struct vgk_pinout *a,
                              const struct vgk_pinout *b, bool *same, struct vgk_error *error) {
    struct vgk_conduct first, second;
    if (!vgk_conduct_of(survey, a, &first, error) || !vgk_conduct_of(survey, b, &second, error))
        return false;
    *same = memcmp(&first.outline, &second.outline, sizeof first.outline) == 0;
    return true;
}

/* Named signals stand for nameless pins outside them only where both put the picture in the same
 * place. They are then the better choice, as their names give the order of the color's bits. */
static bool prefer_outer_pins(struct finder *finder, struct vgk_error *error) {
    struct vgk_pinout *inner = &finder->ruling.pinout, outer = *inner;
    bool new_syncs = vgk_outside_find_syncs(&finder->outside, &finder->ruling, &outer);
    bool new_color =
        (color_is_open(finder, &outer) || color_is_inside(finder, &outer)) &&
        take_nameless_color(finder, new_syncs ? &finder->outside.pool : &finder->pool, &outer);
    bool same = false;
    if (!(new_syncs || new_color) || color_is_inside(finder, &outer))
        return true;
    if (vgk_pinout_has_color(inner) &&
        !have_same_outline(finder->survey, inner, &outer, &same, error))
        return false;
    if (!same) {
        *inner = outer;
        finder->syncs_are_nameless |= new_syncs;
        finder->color_is_nameless = new_color;
    }
    return true;
}

static bool find(struct finder *finder, const struct vgk_pin_names *request,
                 struct vgk_error *error) {
    const char *path = finder->survey->source->path;
    if (!vgk_request_resolve(finder->signals, request, &finder->wishes, error) ||
        !(finder->clues = vgk_clues_gather(finder->signals, error)) ||
        !follow_pins(finder, error) ||
        !follow_clocks(finder, request ? request->clock : nullptr, error))
        return vgk_fail_at(error, "%s", path);
    if (!survey_until_settled(finder, error))
        return false;
    if (!check_ruling(finder, error))
        return vgk_fail_at(error, "%s", path);
    return prefer_outer_pins(finder, error);
}

bool vgk_find_pins(struct vgk_survey *survey, const struct vgk_pin_names *request,
                   struct vgk_choice *choice, struct vgk_notes *notes, struct vgk_error *error) {
    struct finder *finder = calloc(1, sizeof *finder);
    if (!finder)
        return vgk_fail_memory(error);
    finder->survey = survey;
    finder->signals = vgk_source_signals(survey->source);
    bool found = find(finder, request, error);
    if (found) {
        describe(finder, choice, notes);
        write_notes(finder, notes);
    }
    free(finder->clues);
    free(finder);
    return found;
}
