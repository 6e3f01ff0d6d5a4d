#include "base/minmax.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <vgakit/error.h>

enum { COMPARED_LETTERS = 63, LIST_ALL_UP_TO = 24, SUGGESTIONS = 4 };

/* Levenshtein distance, whatever the letter case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_size = strnlen(a, COMPARED_LETTERS), b_size = strnlen(b, COMPARED_LETTERS);
    size_t row[COMPARED_LETTERS + 1] = {};
    for (size_t j = 0; j <= b_size; j++)
        row[j] = j;
    for (size_t i = 0; i < a_size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_size; j++) {
            bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j]);
            size_t best = VGK_MIN(diagonal + !same, VGK_MIN(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_size];
}

static void append(struct vgk_error *error, const char *separator, const char *text) {
    vgk_hint(error, "%s%s%s", error->hint, separator, text);
}

static void suggest_nearest(struct vgk_error *error, const char *name, const char *const *known,
                            size_t known_count, size_t reach) {
    size_t nearest = reach + 1, given = 0;
    for (size_t i = 0; i < known_count; i++) {
        size_t distance = edit_distance(name, known[i]);
        nearest = VGK_MIN(nearest, distance);
    }
    const char *before = "";
    for (size_t i = 0; i < known_count && given < SUGGESTIONS && nearest <= reach; i++) {
        if (edit_distance(name, known[i]) != nearest || strcmp(known[i], before) == 0)
            continue;
        append(error, given++ ? " or " : "did you mean ", known[i]);
        before = known[i];
    }
    if (given)
        append(error, "", "?");
}

bool vgk_fail_unknown(struct vgk_error *error, const char *kind, const char *name,
                      const char *const *known, size_t known_count) {
    vgk_fail(error, "unknown %s '%.200s'", kind, name);
    bool list_all = known_count <= LIST_ALL_UP_TO;
    suggest_nearest(error, name, known, known_count,
                    list_all ? strlen(name) / 3 + 1 : COMPARED_LETTERS);
    const char *opening = error->hint[0] ? " The choices are " : "the choices are ";
    for (size_t i = 0; list_all && i < known_count; i++)
        append(error, i ? ", " : opening, known[i]);
    return false;
}
