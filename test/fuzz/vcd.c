/* VCD, plain or packed. As a body, the bytes also give both of its parsers the same changes. */
#include "wave/vcd.h"
#include "fuzz/waveform.h"
#include <stdlib.h>
#include <string.h>

static bool same_changes(const struct vgk_block *a, const struct vgk_block *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const struct vgk_change *left = &a->changes[i], *right = &b->changes[i];
        if (left->time != right->time || left->slot != right->slot || left->value != right->value ||
            left->unknown != right->unknown)
            return false;
    }
    return a->count == b->count && a->end_time == b->end_time && a->lines == b->lines;
}

/* The skimmer does not look into what is not watched, so it may pass what the other refuses. */
static void compare_parsers(const uint8_t *data, size_t size) {
    static const char *const watched[] = {"!", "#", "$", "0", "b", "1!", "ab", "longer_than_8"};
    size_t room = size + (size_t)2 * VGK_BLOCK_MARGIN;
    char *buffer = memset(malloc(room), '\n', room);
    char *text = memcpy(buffer + VGK_BLOCK_MARGIN, data, size);
    struct vgk_block skimmed = {.text = {text, text + size}, .end_time = VGK_NO_TIME};
    for (size_t i = 0; i < VGK_COUNT(watched); i++)
        vgk_watch_add(&skimmed.watch,
                      vgk_vcd_key((struct vgk_span){watched[i], strchr(watched[i], '\0')}));
    struct vgk_block parsed = skimmed;
    if (vgk_vcd_skim(&skimmed) && vgk_vcd_parse_words(&parsed) && !same_changes(&skimmed, &parsed))
        abort();
    free(skimmed.changes);
    free(parsed.changes);
    free(buffer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    compare_parsers(data, size);
    fuzz_waveform(data, size);
    return 0;
}
