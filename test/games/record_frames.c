/* record-frames OUTPUT SECONDS_A_FRAME PNG...: puts any pictures through a recording. */
#include <stdlib.h>
#include <vgakit/png_file.h>
#include <vgakit/recording.h>

int main(int argc, char **argv) {
    if (argc < 3)
        return EXIT_FAILURE;
    struct vgk_error error;
    struct vgk_image frame = {};
    struct vgk_outputs *outputs = vgk_outputs_new(&error);
    struct vgk_recording *recording = outputs ? vgk_recording_new(outputs, &error) : nullptr;
    bool saved = recording && vgk_recording_add_path(recording, argv[1], nullptr, &error);
    for (int i = 3; saved && i < argc; i++)
        saved = vgk_png_read(argv[i], &frame, &error) &&
                vgk_recording_add_frame(recording, &frame, strtod(argv[2], nullptr), &error);
    saved = saved && vgk_recording_finish(recording, &error) && vgk_outputs_commit(outputs, &error);
    if (!saved)
        fprintf(stderr, "%s\n  hint: %s\n", error.message, error.hint);
    vgk_image_free(&frame);
    vgk_recording_free(recording);
    vgk_outputs_free(outputs);
    return saved ? EXIT_SUCCESS : 2;
}
