#include "timing/figure.h"

struct vgk_figure vgk_figure(uint64_t value, int places, int kept_places) {
    for (; places > kept_places && value % 10 == 0; places--)
        value /= 10;
    int digits = 1;
    for (uint64_t rest = value / 10; rest || digits <= places; rest /= 10)
        digits++;
    struct vgk_figure figure = {{0}};
    char *at = figure.text + digits + (places > 0);
    for (int digit = 0; digit < digits; digit++, value /= 10) {
        if (places && digit == places)
            *--at = '.';
        *--at = (char)('0' + value % 10);
    }
    return figure;
}

char *vgk_append(char *end, const char *text) {
    while ((*end = *text++))
        end++;
    return end;
}
