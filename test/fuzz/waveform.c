#include "fuzz/waveform.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vgakit/wave.h>

static bool check_order(void *latest_address, const struct vgk_pins *changes, size_t count,
                        struct vgk_error *) {
    uint64_t *latest = latest_address;
    for (size_t i = 0; i < count; i++) {
        if (changes[i].time_ticks < *latest || changes[i].time_ticks > INT64_MAX)
            abort();
        *latest = changes[i].time_ticks;
    }
    return true;
}

static void read_to_end(const char *path, bool name_syncs) {
    struct vgk_error error = {};
    struct vgk_pin_names request = {}, chosen;
    struct vgk_pins_info info;
    uint64_t latest = 0;
    struct vgk_wave *wave = vgk_wave_open(path, &error);
    if (wave && name_syncs) {
        request.hsync = vgk_wave_signal_at(wave, 0).name;
        request.vsync = vgk_wave_signal_at(wave, 1).name;
    }
    bool read = wave && vgk_wave_choose(wave, &request, &chosen, &info, &error) &&
                vgk_wave_read(wave, check_order, &latest, &error);
    if (!read && (!error.message[0] || !error.hint[0]))
        abort();
    vgk_wave_close(wave);
}

void fuzz_waveform(const uint8_t *data, size_t size) {
    static FILE *file;
    char path[32];
    if (!file && setenv("PATH", "/nonexistent", 1) == 0) /* fst2vcd is not ours to fuzz */
        file = tmpfile();
    if (!file || pwrite(fileno(file), data, size, 0) != (ssize_t)size ||
        ftruncate(fileno(file), (off_t)size) != 0)
        abort();
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    read_to_end(path, size % 2);
}
