#include <vgakit/mode_text.h>

bool vgk_mode_parse(const char *text, struct vgk_mode *mode, struct vgk_error *error) {
    const struct vgk_mode *known = vgk_mode_find(text);
    if (!known) {
        vgk_fail(error, "unknown mode '%s'", text);
        return vgk_hint(error, "'vgakit mode --list' shows them all");
    }
    *mode = *known;
    return true;
}

bool vgk_mode_require_progressive(const struct vgk_mode *mode, struct vgk_error *error) {
    if (!mode->interlaced)
        return true;
    vgk_fail(error, "%s is interlaced, and only progressive modes can be generated", mode->name);
    return vgk_hint(error, "choose a mode with no 'i' in its name from 'vgakit mode --list'");
}
