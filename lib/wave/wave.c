#include "wave/finder.h"
#include "wave/pause.h"

#include <stdlib.h>
#include <vgakit/wave.h>

enum stage { OPENED, CHOSEN, SPENT };

struct vgk_wave {
    char *path;
    enum stage stage;
    struct vgk_source source;
    struct vgk_survey survey;
    struct vgk_choice choice;
    struct vgk_pin_names *names;
    struct vgk_notes notes;
};

struct vgk_wave *vgk_wave_open(const char *path, struct vgk_error *error) {
    struct vgk_wave *wave = calloc(1, sizeof *wave);
    if (!wave) {
        vgk_fail_memory(error);
        return nullptr;
    }
    wave->survey.source = &wave->source;
    wave->path = vgk_format(error, "%s", path);
    if (wave->path && vgk_source_open(&wave->source, wave->path, error))
        return wave;
    vgk_wave_close(wave);
    return nullptr;
}

void vgk_wave_close(struct vgk_wave *wave) {
    if (!wave)
        return;
    vgk_survey_release(&wave->survey);
    vgk_source_close(&wave->source);
    free(wave->names);
    free(wave->path);
    free(wave);
}

size_t vgk_wave_signal_count(const struct vgk_wave *wave) {
    return wave->source.count;
}

struct vgk_wave_signal vgk_wave_signal_at(const struct vgk_wave *wave, size_t index) {
    if (index >= wave->source.count)
        return (struct vgk_wave_signal){};
    return (struct vgk_wave_signal){wave->source.signals[index].name,
                                    wave->source.declarations[index].width};
}

/* Until a call has succeeded, the wave counts as spent. */
static bool leave_stage(struct vgk_wave *wave, enum stage stage, struct vgk_error *error) {
    if (wave->stage == stage) {
        wave->stage = SPENT;
        return true;
    }
    vgk_fail(error, "%s: a wave is read in one pass", wave->source.path);
    return vgk_hint(error, "call vgk_wave_choose once, and then vgk_wave_read once");
}

bool vgk_wave_choose(struct vgk_wave *wave, const struct vgk_pin_names *request,
                     struct vgk_pin_names *chosen, struct vgk_pins_info *info,
                     struct vgk_error *error) {
    if (!leave_stage(wave, OPENED, error) ||
        !vgk_find_pins(&wave->survey, request, &wave->choice, &wave->notes, error))
        return false;
    wave->names =
        vgk_pinout_names(&wave->choice.pinout, wave->source.signals, wave->source.count, error);
    if (!wave->names)
        return false;
    *chosen = *wave->names;
    chosen->clock = wave->choice.clock;
    *info = wave->choice.info;
    wave->stage = CHOSEN;
    return true;
}

bool vgk_wave_read(struct vgk_wave *wave, vgk_pins_sink *sink, void *user,
                   struct vgk_error *error) {
    struct vgk_pause pause = {.body = &wave->survey.body, .sink = sink, .user = user};
    if (!leave_stage(wave, CHOSEN, error) ||
        !vgk_survey_deliver(&wave->survey, &wave->choice.pinout, vgk_pause_feed, &pause, error))
        return false;
    if (pause.ended)
        VGK_NOTE(&wave->notes, "the run was judged up to its $dumpoff");
    else if (wave->survey.body.cut_off)
        VGK_NOTE(&wave->notes, "the file is cut off, and was judged as far as it goes");
    return true;
}

double vgk_wave_progress(const struct vgk_wave *wave) {
    const struct vgk_stream *stream = wave->source.stream;
    while (!stream->input)
        stream = stream->below;
    double size = (double)stream->input->size, done = (double)stream->input->bytes_read;
    return size == 0 ? -1 : done < size ? done / size : 1;
}

const char *vgk_wave_note(const struct vgk_wave *wave, size_t index) {
    return index < wave->notes.count ? wave->notes.at[index] : nullptr;
}
