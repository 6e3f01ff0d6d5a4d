#include "wave/body.h"

static uint64_t first_time(const struct vgk_block *block) {
    for (size_t i = 0; i < block->count; i++)
        if (block->changes[i].time != VGK_NO_TIME)
            return block->changes[i].time;
    return block->end_time;
}

static void count_from_start(struct vgk_body *body, struct vgk_block *block) {
    for (size_t i = 0; i < block->count; i++)
        block->changes[i].time += body->time;
    body->time += block->end_time;
}

static bool advance(struct vgk_body *body, uint64_t *time, struct vgk_error *error) {
    if (*time == VGK_NO_TIME)
        *time = body->time;
    if (*time >= body->time) {
        body->time = *time;
        return true;
    }
    double tick_s = body->source->info.tick_s > 0 ? body->source->info.tick_s : 1;
    vgk_fail(error, "%s: time runs backward, from %.12g to %.12g%s", body->source->path,
             (double)body->time * tick_s, (double)*time * tick_s, tick_s == 1 ? "" : " s");
    return vgk_hint(error, "a file must hold one run, in the order of time: restart the simulation "
                           "with a new file, or sort the rows");
}

static bool place_in_time(struct vgk_body *body, struct vgk_block *block, struct vgk_error *error) {
    if (body->source->body.rows_are_time) {
        count_from_start(body, block);
        return true;
    }
    /* Values before the first time are the state at that time. */
    if (!body->started && first_time(block) != VGK_NO_TIME) {
        body->time = first_time(block);
        body->started = true;
    }
    for (size_t i = 0; i < block->count; i++)
        if (!advance(body, &block->changes[i].time, error))
            return false;
    return advance(body, &block->end_time, error);
}

static bool report_fault(const struct vgk_body *body, const struct vgk_block *block,
                         struct vgk_error *error) {
    *error = block->error;
    if (!block->fault_at)
        return false;
    uint64_t line = body->source->header_lines + body->lines + 1 +
                    vgk_count_line_ends((struct vgk_span){block->text.start, block->fault_at});
    return vgk_fail_at(error, "%s:%llu", body->source->path, (unsigned long long)line);
}

bool vgk_body_next(struct vgk_body *body, struct vgk_changes *changes, struct vgk_error *error) {
    struct vgk_parsed parsed = vgk_pump_next(body->pump);
    struct vgk_block *block = parsed.block;
    bool whole =
        parsed.failed ? report_fault(body, block, error) : place_in_time(body, block, error);
    *changes = (struct vgk_changes){block->changes, whole ? block->count : 0};
    body->has_paused |= block->has_paused;
    body->lines += block->lines;
    body->ended = parsed.is_last || !whole;
    if (parsed.is_last)
        body->cut_off = vgk_stream_was_cut_off(body->source->stream) || block->ends_in_comment ||
                        (parsed.is_fragment && (!whole || body->source->body.ends_with_line_end));
    return whole || (parsed.is_fragment && !vgk_error_is_memory(error));
}
