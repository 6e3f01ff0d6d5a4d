/* time-signal MODE FRAMES [PICTURE] prints the seconds that vgk_signal_generate takes. */
#include <stdlib.h>
#include <vgakit/os.h>
#include <vgakit/png_file.h>
#include <vgakit/signal.h>

static bool discard(void *user, const struct vgk_pins *changes, size_t count,
                    struct vgk_error *error) {
    (void)user, (void)changes, (void)count, (void)error;
    return true;
}

int main(int argc, char **argv) {
    struct vgk_error error;
    struct vgk_image picture = {0};
    const struct vgk_mode *mode = argc > 2 ? vgk_mode_find(argv[1]) : NULL;
    if (!mode || (argc > 3 && !vgk_png_read(argv[3], &picture, &error)))
        return EXIT_FAILURE;
    struct vgk_signal_desc desc = vgk_signal_standard(mode);
    desc.frames = strtoull(argv[2], NULL, 10);
    desc.picture = picture.pixels ? &picture : NULL;

    double start_s = vgk_os_seconds();
    bool done = vgk_signal_generate(&desc, discard, NULL, &error);
    printf("%.9f\n", vgk_os_seconds() - start_s);
    vgk_image_free(&picture);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
