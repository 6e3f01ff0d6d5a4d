/* time-wave FILE [any] reads a waveform into a sink that discards, and prints the seconds that
 * took, the number of states and the last time. With "any", the first bit of the file is both
 * syncs. */
#include <inttypes.h>
#include <stdlib.h>
#include <vgakit/os.h>
#include <vgakit/wave.h>

struct tally {
    uint64_t states, last_ticks;
};

static bool discard(void *tally_address, const struct vgk_pins *changes, size_t count,
                    struct vgk_error *) {
    struct tally *tally = tally_address;
    tally->states += count;
    tally->last_ticks = count ? changes[count - 1].time_ticks : tally->last_ticks;
    return true;
}

static void request_any_bit(const struct vgk_wave *wave, struct vgk_pin_names *request,
                            char name[VGK_ERROR_BYTES]) {
    size_t index = 0, count = vgk_wave_signal_count(wave);
    while (index + 1 < count && vgk_wave_signal_at(wave, index).width != 1)
        index++;
    struct vgk_wave_signal signal = vgk_wave_signal_at(wave, index);
    snprintf(name, VGK_ERROR_BYTES, signal.width == 1 ? "%s" : "%s[0]", signal.name);
    request->hsync = request->vsync = name;
}

int main(int argc, char **argv) {
    struct vgk_error error = {"usage: time-wave FILE [any]", ""};
    struct vgk_pin_names request = {}, chosen;
    struct vgk_pins_info info;
    struct tally tally = {};
    char name[VGK_ERROR_BYTES];
    double start_s = vgk_os_seconds();
    struct vgk_wave *wave = argc > 1 ? vgk_wave_open(argv[1], &error) : nullptr;
    if (wave && argc > 2)
        request_any_bit(wave, &request, name);
    bool done = wave && vgk_wave_choose(wave, &request, &chosen, &info, &error) &&
                vgk_wave_read(wave, discard, &tally, &error);
    vgk_wave_close(wave);
    if (done)
        printf("%.9f %" PRIu64 " %" PRIu64 "\n", vgk_os_seconds() - start_s, tally.states,
               tally.last_ticks);
    else
        fprintf(stderr, "%s\n", error.message);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
