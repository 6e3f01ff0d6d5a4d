/* Any text as a mode: a name, a formula or a modeline. A mode that is accepted must add up, and
 * must come back from its own modeline and from its selector. */
#include "support/fuzz.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/beam.h>
#include <vgakit/mode_custom.h>
#include <vgakit/mode_text.h>

static void require(bool holds) {
    if (!holds)
        abort();
}

static bool same_axis(const struct vgk_axis *a, const struct vgk_axis *b) {
    return a->active == b->active && a->front == b->front && a->sync == b->sync &&
           a->total == b->total && a->sync_positive == b->sync_positive;
}

static void require_gives(const char *text, const struct vgk_mode *mode) {
    struct vgk_mode again;
    struct vgk_error error;
    require(vgk_mode_parse(text, &again, &error));
    require(again.pixel_clock_hz == mode->pixel_clock_hz && again.interlaced == mode->interlaced);
    require(same_axis(&again.h, &mode->h) && same_axis(&again.v, &mode->v));
}

static void require_sound(const struct vgk_mode *mode) {
    char text[VGK_MODE_TEXT_BYTES];
    vgk_mode_modeline(mode, text);
    require_gives(text, mode);
    vgk_mode_selector(mode, text);
    require_gives(text, mode);
    require(!strpbrk(text, "\"'`$#\\\n"));
    require(vgk_axis_sync_end(&mode->h) + mode->h.back == mode->h.total);
    if (mode->interlaced)
        return;
    require(vgk_axis_sync_end(&mode->v) + mode->v.back == mode->v.total);
    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){.mode = mode});
    vgk_beam_seek(&beam, (uint64_t)mode->h.total * mode->v.total - 1);
    vgk_beam_tick(&beam);
    require(beam.frame == 1 && beam.x == 0 && beam.y == 0 && beam.active);
}

/* Suggesting names takes a hundred times as long as parsing, so most plain failures skip it. */
static bool is_worth_parsing(const char *text, size_t size) {
    struct vgk_mode mode;
    struct vgk_mode_problem problem;
    return size % 32 == 7 || strchr(text, ':') || vgk_mode_find(text) ||
           vgk_mode_read_modeline(text, &mode, &problem) || !problem.unread;
}

static void parse(const char *text) {
    struct vgk_mode mode;
    struct vgk_error error = {};
    if (vgk_mode_parse(text, &mode, &error))
        require_sound(&mode);
    else
        require(error.message[0] && error.hint[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    if (is_worth_parsing(text, size))
        parse(text);
    free(text);
    return 0;
}
