#include "wave/pump.h"

#include "os/thread.h"

#include <stdlib.h>
#include <string.h>

/* Reading is one thread at a time, so more helpers than this would only wait for it. */
enum { MAX_HELPERS = 3, RING_JOBS = 8 };

struct job {
    struct vgk_block block;
    struct vgk_parsed parsed;
    char *buffer;
    size_t capacity;
    unsigned watch_version;
    bool was_read, done;
};

struct vgk_pump {
    const struct vgk_source *source;
    pthread_t helpers[MAX_HELPERS];
    int helper_count;
    bool in_comment;

    pthread_mutex_t lock; /* for all below; a job belongs to its thread until it is done */
    pthread_cond_t changed;
    struct vgk_watch watch;
    unsigned watch_version;
    uint64_t started, handed_over, released; /* counts of jobs */
    bool reading, exhausted;
    struct job jobs[RING_JOBS];
};

/* The end of the last whole line or sample. */
static size_t whole_part(const struct vgk_body_format *format, const char *text, size_t size) {
    if (format->sample_bytes)
        return size - size % format->sample_bytes;
    while (size && text[size - 1] != '\n' && text[size - 1] != '\r')
        size--;
    return size;
}

static bool read_text(const struct vgk_source *source, struct job *job) {
    struct vgk_block *block = &job->block;
    size_t size = 0, whole = 0, room = source->body.block_bytes, got;
    char *text;
    for (;; room *= 2) {
        if (!VGK_RESERVE(job->buffer, job->capacity, room + (size_t)2 * VGK_BLOCK_MARGIN,
                         &block->error))
            return false;
        text = job->buffer + VGK_BLOCK_MARGIN;
        if (!vgk_stream_read(source->stream, text + size, room - size, &got, &block->error))
            return false;
        size += got;
        whole = whole_part(&source->body, text, size);
        if (whole || size < room)
            break;
        if (room >= VGK_MAX_LINE_BYTES) {
            block->fault_at = block->text.start = text;
            vgk_fail(&block->error, "the line is longer than the limit of %d MiB",
                     VGK_MAX_LINE_BYTES >> 20);
            return vgk_hint(&block->error, "leave the widest vectors out of the dump");
        }
    }
    job->parsed.is_last = whole == 0;
    job->parsed.is_fragment = whole == 0 && size > 0;
    whole = whole ? whole : size;
    if (!vgk_stream_unread(source->stream, (struct vgk_span){text + whole, text + size},
                           &block->error))
        return false;
    memset(job->buffer, '\n', VGK_BLOCK_MARGIN);
    memset(text + whole, '\n', VGK_BLOCK_MARGIN);
    block->text = (struct vgk_span){text, text + whole};
    return true;
}

static void parse(const struct vgk_source *source, struct job *job, bool starts_in_comment) {
    struct vgk_block *block = &job->block;
    block->starts_in_comment = starts_in_comment;
    block->ends_in_comment = block->has_paused = false;
    block->count = block->lines = 0;
    block->end_time = source->body.rows_are_time ? 0 : VGK_NO_TIME;
    job->parsed.failed = !job->was_read || !source->body.parse(source, block);
}

static bool can_start(const struct vgk_pump *pump) {
    return !pump->reading && !pump->exhausted && pump->started - pump->released < RING_JOBS;
}

/* Called with the lock, which it lets go while it works. The thread that reads a block parses it
 * too, while the bytes are in its cache. */
static void run_job(struct vgk_pump *pump) {
    struct job *job = &pump->jobs[pump->started++ % RING_JOBS];
    if (job->watch_version != pump->watch_version)
        job->block.watch = pump->watch;
    job->watch_version = pump->watch_version;
    pump->reading = true;
    pthread_mutex_unlock(&pump->lock);

    job->parsed = (struct vgk_parsed){.block = &job->block};
    job->block.fault_at = nullptr;
    job->was_read = read_text(pump->source, job);
    job->parsed.is_last |= !job->was_read;

    pthread_mutex_lock(&pump->lock);
    pump->reading = false;
    pump->exhausted |= job->parsed.is_last;
    pthread_cond_broadcast(&pump->changed);
    pthread_mutex_unlock(&pump->lock);

    parse(pump->source, job, false);

    pthread_mutex_lock(&pump->lock);
    job->done = true;
    pthread_cond_broadcast(&pump->changed);
}

static void work_or_wait(struct vgk_pump *pump) {
    if (can_start(pump))
        run_job(pump);
    else
        pthread_cond_wait(&pump->changed, &pump->lock);
}

static void *help(void *pump_address) {
    struct vgk_pump *pump = pump_address;
    pthread_mutex_lock(&pump->lock);
    while (!pump->exhausted)
        work_or_wait(pump);
    pthread_mutex_unlock(&pump->lock);
    return nullptr;
}

/* The caller's thread does all the work where no other can be had. */
static void start_helpers(struct vgk_pump *pump) {
    int cores = vgk_os_core_count();
    while (pump->helper_count < MAX_HELPERS && pump->helper_count + 1 < cores &&
           vgk_os_start_thread(&pump->helpers[pump->helper_count], help, pump))
        pump->helper_count++;
}

struct vgk_pump *vgk_pump_new(const struct vgk_source *source, const struct vgk_watch *watch,
                              struct vgk_error *error) {
    struct vgk_pump *pump = calloc(1, sizeof *pump);
    if (!pump) {
        vgk_fail_memory(error);
        return nullptr;
    }
    pump->source = source;
    pump->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pump->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    vgk_pump_narrow(pump, watch);
    if (!source->stream->ended)
        start_helpers(pump);
    return pump;
}

void vgk_pump_free(struct vgk_pump *pump) {
    if (!pump)
        return;
    pthread_mutex_lock(&pump->lock);
    pump->exhausted = true;
    pthread_cond_broadcast(&pump->changed);
    pthread_mutex_unlock(&pump->lock);
    vgk_stream_abandon(pump->source->stream);
    for (int i = 0; i < pump->helper_count; i++)
        pthread_join(pump->helpers[i], nullptr);
    for (int i = 0; i < RING_JOBS; i++) {
        free(pump->jobs[i].buffer);
        free(pump->jobs[i].block.changes);
    }
    pthread_cond_destroy(&pump->changed);
    pthread_mutex_destroy(&pump->lock);
    free(pump);
}

void vgk_pump_narrow(struct vgk_pump *pump, const struct vgk_watch *watch) {
    pthread_mutex_lock(&pump->lock);
    pump->watch = *watch;
    pump->watch_version++;
    pthread_mutex_unlock(&pump->lock);
}

struct vgk_parsed vgk_pump_next(struct vgk_pump *pump) {
    pthread_mutex_lock(&pump->lock);
    pump->released = pump->handed_over;
    pthread_cond_broadcast(&pump->changed);
    struct job *job = &pump->jobs[pump->handed_over++ % RING_JOBS];
    while (!job->done)
        work_or_wait(pump);
    job->done = false;
    pthread_mutex_unlock(&pump->lock);
    if (pump->in_comment && job->was_read) {
        job->block.fault_at = nullptr;
        parse(pump->source, job, true);
    }
    pump->in_comment = job->block.ends_in_comment;
    return job->parsed;
}
