/* A zip archive as it is. Other bytes are "METADATA NUL SAMPLES", and are put into a valid one, as
 * its checksums would keep most changes from the parsers behind them. */
#include "fuzz/waveform.h"
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { LOCAL_BYTES = 30, ENTRY_BYTES = 46, END_BYTES = 22, MEMBERS = 2 };

static void put(uint8_t *at, size_t number) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

static void fuzz_session(const uint8_t *const bounds[MEMBERS][2], size_t size) {
    static const char *const names[MEMBERS] = {"metadata", "logic-1-1"};
    size_t directory = size + (size_t)MEMBERS * LOCAL_BYTES, offset = 0;
    uint8_t *zip = calloc(directory + 256, 1), *entry = zip + directory;
    for (int i = 0; i < MEMBERS; i++) {
        size_t bytes = (size_t)(bounds[i][1] - bounds[i][0]), name_bytes = strlen(names[i]);
        put(zip + offset, 0x04034B50);
        memcpy(zip + offset + LOCAL_BYTES, bounds[i][0], bytes);
        put(entry, 0x02014B50);
        put(entry + 16, crc32_z(0, bounds[i][0], bytes));
        put(entry + 20, bytes);
        put(entry + 28, name_bytes);
        put(entry + 42, offset);
        memcpy(entry + ENTRY_BYTES, names[i], name_bytes);
        entry += ENTRY_BYTES + name_bytes;
        offset += LOCAL_BYTES + bytes;
    }
    put(entry, 0x06054B50);
    put(entry + 12, (size_t)(entry - zip) - directory);
    put(entry + 16, directory);
    fuzz_waveform(zip, (size_t)(entry - zip) + END_BYTES);
    free(zip);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *split = memchr(data, '\0', size);
    if (!split || data[0] == 'P')
        fuzz_waveform(data, size);
    else
        fuzz_session((const uint8_t *const[MEMBERS][2]){{data, split}, {split, data + size}}, size);
    return 0;
}
