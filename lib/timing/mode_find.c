/* The table of modes, and lookup by name. */
#include "timing/scan.h"
#include <vgakit/mode.h>

#define RATE_TOLERANCE_MILLIHZ 500

static const struct vgk_mode modes[] = {
#include "mode_rows.h"
};

static const struct {
    char name[6];
    uint16_t index;
} nicknames[] = {
#include "nickname_rows.h"
};

size_t vgk_mode_count(void) {
    return VGK_COUNT(modes);
}

const struct vgk_mode *vgk_mode_at(size_t index) {
    return index < VGK_COUNT(modes) ? &modes[index] : NULL;
}

const char *vgk_mode_nickname_at(size_t index) {
    return index < VGK_COUNT(nicknames) ? nicknames[index].name : NULL;
}

static const struct vgk_mode *find_id(enum vgk_mode_source source, const char *text) {
    uint32_t id;
    vgk_scan_space(&text);
    if (!vgk_scan_integer(&text, &id) || !vgk_scan_end(text))
        return NULL;
    for (size_t i = 0; i < VGK_COUNT(modes); i++)
        if (modes[i].source == source && modes[i].id == id)
            return &modes[i];
    return NULL;
}

/* Lower is better: the rate in the mode's name, and then the nearest true rate. */
static uint64_t rate_rank(const struct vgk_mode *mode, uint32_t millihz) {
    struct vgk_size_rate named = {0};
    vgk_scan_size_rate(mode->name, &named);
    if (named.refresh_millihz == millihz)
        return 0;
    uint64_t actual = vgk_mode_refresh_millihz(mode);
    return 1 + (actual > millihz ? actual - millihz : millihz - actual);
}

/* Among equals, the preferred source wins, then normal blanking within a source. */
static const struct vgk_mode *find_size(const struct vgk_size_rate *request,
                                        enum vgk_mode_source preferred) {
    const struct vgk_mode *best = NULL;
    uint64_t best_rank = (uint64_t)(RATE_TOLERANCE_MILLIHZ + 2) * 4;
    for (const struct vgk_mode *mode = modes; mode < modes + VGK_COUNT(modes); mode++) {
        if (mode->h.active != request->width || mode->v.active != request->height ||
            mode->interlaced != request->interlaced)
            continue;
        uint64_t rank = rate_rank(mode, request->refresh_millihz) * 4 +
                        (mode->source == preferred ? 0 : 2) + mode->reduced_blanking;
        if (rank < best_rank) {
            best = mode;
            best_rank = rank;
        }
    }
    return best;
}

static const struct vgk_mode *find_nickname(const char *name) {
    for (size_t i = 0; i < VGK_COUNT(nicknames); i++) {
        const struct vgk_mode *mode = &modes[nicknames[i].index];
        struct vgk_size_rate request = {mode->h.active, mode->v.active, 0, mode->interlaced};
        const char *rest = name;
        if (!vgk_scan_word(&rest, nicknames[i].name) || !vgk_scan_rate(rest, &request))
            continue;
        return vgk_scan_end(rest) ? mode : find_size(&request, mode->source);
    }
    return NULL;
}

/* 800x525 and 800x521 are named after their totals. */
static const struct vgk_mode *find_totals(const struct vgk_size_rate *request) {
    for (const struct vgk_mode *mode = modes; mode < modes + VGK_COUNT(modes); mode++) {
        struct vgk_size_rate named = {0};
        if (mode->h.total == request->width && mode->v.total == request->height &&
            vgk_scan_size_rate(mode->name, &named) && named.width == request->width &&
            !request->interlaced &&
            rate_rank(mode, request->refresh_millihz) <= RATE_TOLERANCE_MILLIHZ + 1)
            return mode;
    }
    return NULL;
}

const struct vgk_mode *vgk_mode_find(const char *name) {
    if (!name)
        return NULL;
    vgk_scan_space(&name);
    if (vgk_scan_word(&name, "dmt:"))
        return find_id(VGK_MODE_DMT, name);
    if (vgk_scan_word(&name, "vic:"))
        return find_id(VGK_MODE_CTA, name);
    struct vgk_size_rate request = {.refresh_millihz = 60000};
    if (!vgk_scan_size_rate(name, &request))
        return find_nickname(name);
    const struct vgk_mode *mode = find_size(&request, VGK_MODE_DMT);
    return mode ? mode : find_totals(&request);
}
