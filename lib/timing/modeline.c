/* Reads X11 modelines:
 *   Modeline "name" MHz  width sync-start sync-end total  (the same for height)  flags */
#include "timing/figure.h"
#include "timing/mode_build.h"

static void skip_gaps(const char **cursor) {
    while (vgk_scan_space(cursor) || **cursor == '#')
        if (**cursor == '#')
            while (**cursor && **cursor != '\n' && **cursor != '\r')
                ++*cursor;
}

static bool at_word_end(const char *cursor) {
    return !*cursor || *cursor == '#' || vgk_scan_space(&cursor);
}

/* Moves the cursor to the next word, if `end` is where a word ends. */
static bool take(const char **cursor, const char *end) {
    if (!at_word_end(end))
        return false;
    skip_gaps(&end);
    *cursor = end;
    return true;
}

static bool take_word(const char **cursor, const char *word) {
    const char *end = *cursor;
    return vgk_scan_word(&end, word) && take(cursor, end);
}

static bool take_clock(const char **cursor, uint64_t *hz) {
    const char *end = *cursor;
    if (!vgk_scan_decimal(&end, 6, hz))
        return false;
    vgk_scan_word(&end, "mhz");
    return take(cursor, end);
}

static void skip_name(const char **cursor) {
    const char *end = *cursor;
    if (*end == '"' || *end == '\'') {
        do
            end++;
        while (*end && *end != **cursor);
        if (!*end)
            return;
    }
    while (!at_word_end(end))
        end++;
    take(cursor, end);
}

static bool stop_at(const char *cursor, const char *wanted, struct vgk_mode_problem *problem) {
    *problem = (struct vgk_mode_problem){.what = wanted, .unread = cursor};
    return false;
}

static bool take_axis(const char **cursor, struct vgk_raw_axis *axis) {
    int64_t edges[4];
    for (size_t i = 0; i < VGK_COUNT(edges); i++) {
        const char *end = *cursor;
        uint32_t edge;
        if (!vgk_scan_integer(&end, &edge) || !take(cursor, end))
            return false;
        edges[i] = edge;
    }
    *axis = (struct vgk_raw_axis){edges[0], edges[1] - edges[0], edges[2] - edges[1],
                                  edges[3] - edges[2], false};
    return true;
}

static bool take_flags(const char **cursor, struct vgk_raw_mode *raw) {
    int repeats = 1;
    while (**cursor) {
        bool positive = **cursor == '+';
        if (take_word(cursor, positive ? "+hsync" : "-hsync"))
            raw->h.sync_positive = positive;
        else if (take_word(cursor, positive ? "+vsync" : "-vsync"))
            raw->v.sync_positive = positive;
        else if (take_word(cursor, "interlace") || take_word(cursor, "interlaced"))
            raw->interlaced = true;
        else if (take_word(cursor, "doublescan"))
            repeats = 2;
        else
            return false;
    }
    raw->v.active *= repeats;
    raw->v.front *= repeats;
    raw->v.sync *= repeats;
    raw->v.back *= repeats;
    return true;
}

static bool read_figures(const char *text, struct vgk_raw_mode *raw,
                         struct vgk_mode_problem *problem) {
    vgk_scan_word(&text, "\xEF\xBB\xBF");
    skip_gaps(&text);
    take_word(&text, "modeline");
    uint64_t hz;
    if (!take_clock(&text, &hz)) {
        skip_name(&text);
        if (!take_clock(&text, &hz))
            return stop_at(text, "the pixel clock in MHz", problem);
    }
    raw->clock_hz = (int64_t)hz;
    if (!take_axis(&text, &raw->h) || !take_axis(&text, &raw->v))
        return stop_at(text, "eight whole numbers after the clock", problem);
    if (take_flags(&text, raw))
        return true;
    return stop_at(text, "+hsync, -hsync, +vsync, -vsync, Interlace or DoubleScan", problem);
}

static bool same_axis(const struct vgk_axis *a, const struct vgk_axis *b) {
    return a->active == b->active && a->front == b->front && a->sync == b->sync &&
           a->total == b->total && a->sync_positive == b->sync_positive;
}

static const struct vgk_mode *find_equal(const struct vgk_mode *mode) {
    const struct vgk_mode *known;
    for (size_t i = 0; (known = vgk_mode_at(i)); i++)
        if (known->pixel_clock_hz == mode->pixel_clock_hz && same_axis(&known->h, &mode->h) &&
            same_axis(&known->v, &mode->v) && known->interlaced == mode->interlaced)
            break;
    return known;
}

bool vgk_mode_read_modeline(const char *text, struct vgk_mode *mode,
                            struct vgk_mode_problem *problem) {
    struct vgk_raw_mode raw = {0};
    struct vgk_mode custom;
    if (!read_figures(text, &raw, problem) || !vgk_mode_build(&raw, &custom, problem))
        return false;
    /* Tiny rasters for quick simulations have rates that no monitor does. */
    uint64_t millihz = vgk_divide_rounded(vgk_mode_refresh_millihz(&custom), 10) * 10;
    if (!vgk_mode_check_figure("rate in Hz", (int64_t)(millihz / 1000), 0, 4000000, problem))
        return false;
    vgk_mode_set_name(&custom, NULL,
                      (struct vgk_size_rate){custom.h.active, custom.v.active, (uint32_t)millihz,
                                             custom.interlaced});
    const struct vgk_mode *known = find_equal(&custom);
    *mode = known ? *known : custom;
    return true;
}
