/* time-signal MODE FRAMES [PICTURE] prints the seconds that vgk_signal_generate takes. */
#include <stdlib.h>
#include <vgakit/os.h>
#include <vgakit/png_file.h>
#include <vgakit/signal.h>

static bool discard(void *, const struct vgk_pins *, size_t, struct vgk_error *) {
    return true;
}

int main(int argc, char **argv) {
    struct vgk_error error;
    struct vgk_image picture = {};
    const struct vgk_mode *mode = argc > 2 ? vgk_mode_find(argv[1]) : nullptr;
    if (!mode || (argc > 3 && !vgk_png_read(argv[3], &picture, &error)))
        return EXIT_FAILURE;
    struct vgk_signal_desc desc = vgk_signal_standard(mode);
    desc.frames = strtoull(argv[2], nullptr, 10);
    desc.picture = picture.pixels ? &picture : nullptr;

    double start_s = vgk_os_seconds();
    bool done = vgk_signal_generate(&desc, discard, nullptr, &error);
    printf("%.9f\n", vgk_os_seconds() - start_s);
    vgk_image_free(&picture);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
