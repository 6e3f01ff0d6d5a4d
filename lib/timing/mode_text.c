#include "timing/figure.h"
#include "timing/scan.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <vgakit/mode_custom.h>
#include <vgakit/mode_text.h>

constexpr size_t MAX_NAMES = 512;
#define SPACES " \t\r\n"

static const struct {
    uint16_t index;
    char text[86];
} notes[] = {
#include "mode_notes.h"
};

static bool fail_figure(const char *subject, const struct vgk_mode_problem *problem,
                        struct vgk_error *error) {
    bool low = problem->value < problem->min;
    return vgk_fail(error,
                    "%.80s is unusable: its %s would be %s%" PRId64 ", and the %s is %" PRId64,
                    subject, problem->what, problem->value < 0 ? "negative, " : "", problem->value,
                    low ? "least" : "most", low ? problem->min : problem->max);
}

static bool parse_formula(enum vgk_formula formula, const char *text, const char *size_text,
                          struct vgk_mode *mode, struct vgk_error *error) {
    struct vgk_size_rate size = {.refresh_millihz = 60000};
    if (!vgk_scan_size_rate(size_text, &size)) {
        vgk_fail(error, "cannot read a size and rate in '%.80s'", text);
        return vgk_hint(error, "write it like %s:800x480@60", vgk_formula_name(formula));
    }
    if (size.interlaced) {
        vgk_fail(error, "%.80s is interlaced, and the formulas give progressive modes", text);
        return vgk_hint(error, "leave out the 'i'");
    }
    struct vgk_formula_desc desc = {formula, size.width, size.height, size.refresh_millihz};
    struct vgk_mode_problem problem;
    if (vgk_mode_calculate(&desc, mode, &problem))
        return true;
    fail_figure(text, &problem, error);
    desc.formula = VGK_FORMULA_CVT_RB;
    if (!vgk_mode_calculate(&desc, mode, &problem))
        return vgk_hint(error, "choose another size or rate");
    return vgk_hint(error, "try %s, or a larger mode with 'vgakit sync --scale'", mode->name);
}

static bool parse_modeline(const char *text, struct vgk_mode *mode, struct vgk_error *error) {
    struct vgk_mode_problem problem;
    if (vgk_mode_read_modeline(text, mode, &problem))
        return true;
    if (!problem.unread)
        fail_figure("the modeline", &problem, error);
    else if (!*problem.unread)
        vgk_fail(error, "the modeline ends early: expected %s", problem.what);
    else
        vgk_fail(error, "the modeline has '%.*s' at character %td: expected %s",
                 (int)strcspn(problem.unread, SPACES), problem.unread, problem.unread - text + 1,
                 problem.what);
    return vgk_hint(error, "give MHz, then each axis's size, sync start, sync end and total: "
                           "'25.175 640 656 752 800 480 490 492 525 -hsync -vsync'");
}

/* No name has more words than "640 x 480 @ 60 Hz", or starts with a keyword or a comment. */
static bool is_modeline(const char *text) {
    vgk_scan_space(&text);
    if (vgk_scan_word(&text, "modeline") || strpbrk(text, "\"#"))
        return true;
    int words = 0;
    for (const char *at = text; *at; words++) {
        at += strcspn(at, SPACES);
        vgk_scan_space(&at);
    }
    return words > (strpbrk(text, "xX") ? 6 : 3);
}

static void suggest_rates(struct vgk_size_rate size, struct vgk_error *error) {
    const struct vgk_mode *mode;
    for (size_t i = 0; (mode = vgk_mode_at(i)); i++)
        if (mode->h.active == size.width && mode->v.active == size.height &&
            vgk_mode_find(mode->name) == mode)
            vgk_hint(error, "%s%s%s", error->hint, error->hint[0] ? ", " : "that size has ",
                     mode->name);
}

static void suggest_names(const char *text, const char *suffix, struct vgk_error *error) {
    const char *names[MAX_NAMES];
    size_t count = 0;
    while (count < MAX_NAMES && (names[count] = vgk_mode_nickname_at(count)))
        count++;
    for (size_t i = 0; count < MAX_NAMES && i < vgk_mode_count(); i++)
        if (vgk_mode_find(vgk_mode_at(i)->name) == vgk_mode_at(i))
            names[count++] = vgk_mode_at(i)->name;
    char whole[VGK_MODE_TEXT_BYTES];
    snprintf(whole, sizeof whole, "%.80s%s", text, suffix);
    struct vgk_error nearest;
    vgk_fail_unknown(&nearest, "mode", whole, names, count);
    vgk_hint(error, "%s", nearest.hint);
}

static bool fail_unknown(const char *text, struct vgk_error *error) {
    struct vgk_size_rate size = {.refresh_millihz = 60000};
    bool sized = vgk_scan_size_rate(text, &size);
    vgk_fail(error, "unknown mode '%.80s'", text);
    if (sized)
        suggest_rates(size, error);
    if (!error->hint[0])
        suggest_names(text, sized && !strchr(text, '@') ? "@60" : "", error);
    if (sized)
        vgk_hint(error, "%s (cvt:%" PRIu32 "x%" PRIu32 "@%s calculates one)", error->hint,
                 size.width, size.height, vgk_figure(size.refresh_millihz, 3, 0).text);
    return false;
}

static bool fail_prefix(const char *text, struct vgk_error *error) {
    static const char *const prefixes[] = {"dmt", "vic", "cvt", "cvt-rb", "cvt-rb2", "gtf"};
    const char *rest = text;
    if (vgk_scan_word(&rest, "dmt:") || vgk_scan_word(&rest, "vic:")) {
        vgk_fail(error, "unknown mode '%.80s'", text);
        return vgk_hint(error, "the ids are dmt:0x01 to dmt:0x58, vic:1 to vic:127, and vic:193 to "
                               "vic:219");
    }
    char prefix[32];
    snprintf(prefix, sizeof prefix, "%.*s", (int)strcspn(text, ":"), text);
    return vgk_fail_unknown(error, "kind of mode", prefix, prefixes, VGK_COUNT(prefixes));
}

/* A mode of the table at 24, 30 or 60 Hz also runs 1000/1001 as fast. In a name that the table has
 * matched, only the rate can have a fraction. */
static void apply_video_rate(const char *text, struct vgk_mode *mode) {
    const char *rate = strpbrk(text, ".,");
    uint64_t whole = vgk_mode_refresh_millihz(mode), wanted;
    if (!rate || whole % 6000 != 0)
        return;
    while (rate > text && rate[-1] >= '0' && rate[-1] <= '9')
        rate--;
    if (!vgk_scan_decimal(&rate, 3, &wanted) || !vgk_is_video_rate(wanted, whole))
        return;
    mode->pixel_clock_hz = vgk_video_rate(mode->pixel_clock_hz);
    snprintf(mode->name, sizeof mode->name, "%dx%d%s@%.8s", mode->h.active, mode->v.active,
             mode->interlaced ? "i" : "", vgk_figure(vgk_video_rate(whole), 3, 0).text);
}

bool vgk_mode_parse(const char *text, struct vgk_mode *mode, struct vgk_error *error) {
    const struct vgk_mode *known = vgk_mode_find(text);
    if (known) {
        *mode = *known;
        apply_video_rate(text, mode);
        return true;
    }
    const char *start = text;
    vgk_scan_space(&start);
    for (enum vgk_formula formula = 0; vgk_formula_name(formula); formula++) {
        const char *rest = start;
        if (vgk_scan_word(&rest, vgk_formula_name(formula)) && vgk_scan_word(&rest, ":"))
            return parse_formula(formula, start, rest, mode, error);
    }
    if (is_modeline(text))
        return parse_modeline(text, mode, error);
    return strchr(text, ':') ? fail_prefix(start, error) : fail_unknown(start, error);
}

const char *vgk_mode_note(const struct vgk_mode *mode) {
    for (size_t i = 0; i < VGK_COUNT(notes); i++) {
        const struct vgk_mode *known = vgk_mode_at(notes[i].index);
        if (known->source == mode->source && known->id == mode->id &&
            strcmp(known->name, mode->name) == 0)
            return notes[i].text;
    }
    return "";
}

static void write_figures(const struct vgk_mode *mode, char *text, size_t size) {
    const struct vgk_axis *h = &mode->h;
    const struct vgk_axis *v = &mode->v;
    int fields = mode->interlaced ? 2 : 1;
    snprintf(text, size, "%s %d %d %d %d %d %d %d %d %chsync %cvsync%s",
             vgk_figure(mode->pixel_clock_hz, 6, 2).text, h->active, vgk_axis_sync_start(h),
             vgk_axis_sync_end(h), h->total, v->active, v->active + fields * v->front,
             v->active + fields * (v->front + v->sync), v->total, h->sync_positive ? '+' : '-',
             v->sync_positive ? '+' : '-', mode->interlaced ? " Interlace" : "");
}

void vgk_mode_modeline(const struct vgk_mode *mode, char text[VGK_MODE_TEXT_BYTES]) {
    int used = snprintf(text, VGK_MODE_TEXT_BYTES, "Modeline \"%s\" ", mode->name);
    write_figures(mode, text + used, VGK_MODE_TEXT_BYTES - (size_t)used);
}

void vgk_mode_id(const struct vgk_mode *mode, char text[VGK_MODE_TEXT_BYTES]) {
    text[0] = '\0';
    if (mode->source == VGK_MODE_DMT || mode->source == VGK_MODE_CTA)
        snprintf(text, VGK_MODE_TEXT_BYTES, mode->source == VGK_MODE_DMT ? "dmt:0x%02x" : "vic:%u",
                 (unsigned)mode->id);
}

static bool selects(const char *text, const struct vgk_mode *mode) {
    const struct vgk_mode *found = vgk_mode_find(text);
    return found && found->source == mode->source && found->id == mode->id &&
           found->pixel_clock_hz == mode->pixel_clock_hz;
}

void vgk_mode_selector(const struct vgk_mode *mode, char text[VGK_MODE_TEXT_BYTES]) {
    snprintf(text, VGK_MODE_TEXT_BYTES, "%s", mode->name);
    if (strchr(text, ':') || selects(text, mode))
        return;
    vgk_mode_id(mode, text);
    if (!selects(text, mode))
        write_figures(mode, text, VGK_MODE_TEXT_BYTES);
}

bool vgk_mode_require_progressive(const struct vgk_mode *mode, struct vgk_error *error) {
    if (!mode->interlaced)
        return true;
    vgk_fail(error, "%s is interlaced, and only progressive modes can be generated", mode->name);
    return vgk_hint(error, "choose a mode with no 'i' in its name from 'vgakit mode --list'");
}
