/* Reads names and numbers without the C library's locale or stdio. On success, a call moves the
 * cursor past what it read. On failure, it leaves the cursor alone. Letter case is ignored. */
#ifndef VGAKIT_TIMING_SCAN_H
#define VGAKIT_TIMING_SCAN_H

#include <stdbool.h>
#include <stdint.h>

/* A mode's size and rate as typed: 640x480, 1920x1080i@50, 640x480@59.94Hz. */
struct vgk_size_rate {
    uint32_t width, height, refresh_millihz;
    bool interlaced;
};

/* True if there was any white space. */
bool vgk_scan_space(const char **cursor);

/* True if only white space is left. */
bool vgk_scan_end(const char *cursor);

/* The word is in lower case. */
bool vgk_scan_word(const char **cursor, const char *word);

/* Compares a whole text with a name in lower case, but for white space, hyphens and underscores. */
bool vgk_scan_is_name(const char *text, const char *name);

/* Decimal, or hexadecimal after 0x. A huge number reads as UINT32_MAX. */
bool vgk_scan_integer(const char **cursor, uint32_t *value);

/* A number with a decimal point or comma, times 10 to the power of places, rounded. */
bool vgk_scan_decimal(const char **cursor, int places, uint64_t *value);

/* These two read to the end of the text. A rate that is left out stays as it is. */
bool vgk_scan_rate(const char *text, struct vgk_size_rate *request);
bool vgk_scan_size_rate(const char *text, struct vgk_size_rate *request);

#endif
