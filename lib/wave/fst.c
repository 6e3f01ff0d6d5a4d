#include "wave/layers.h"

struct converter {
    struct vgk_stream stream;
    struct vgk_process process;
    struct vgk_input output;
};

static bool fill(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                 struct vgk_error *error) {
    struct converter *converter = (struct converter *)stream;
    if (!vgk_input_read(&converter->output, to, room, got, error))
        return false;
    if (*got || vgk_process_wait(&converter->process) == 0)
        return true;
    stream->cut_off = true;
    if (converter->output.bytes_read)
        return true;
    vgk_fail(error, "%s: fst2vcd cannot read this FST file", stream->path);
    return vgk_hint(error, "an FST file is whole only once its writer closes it: let the "
                           "simulation finish, or dump a VCD, which can be read as far as it goes");
}

static void release(struct vgk_stream *stream) {
    vgk_process_stop(&((struct converter *)stream)->process);
}

bool vgk_stream_push_fst(struct vgk_stream **top, struct vgk_error *error) {
    static const struct vgk_stream_kind kind = {fill, release};
    const struct vgk_input *file = vgk_stream_as_file(top, error);
    const char *path = (*top)->path;
    char copy_path[32];
    if (!file)
        return false;
    snprintf(copy_path, sizeof copy_path, "/dev/fd/%d", file->descriptor);
    struct converter *converter = vgk_stream_push(top, &kind, sizeof *converter, error);
    const char *const argv[] = {"fst2vcd", "-f", file->owned ? path : copy_path, nullptr};
    struct vgk_process_desc desc = {.argv = argv, .package = "gtkwave", .read_output = true};
    if (!converter)
        return false;
    if (!vgk_process_start(&converter->process, &desc, error))
        return vgk_fail_at(error, "%s", path);
    vgk_input_borrow(&converter->output, path, converter->process.output);
    converter->stream.input = &converter->output;
    return true;
}
