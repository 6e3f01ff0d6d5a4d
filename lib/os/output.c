#include "base/array.h"
#include "os/cleanup.h"
#include "os/target.h"
#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vgakit/output.h>
#include <vgakit/path.h>

/* An input or an output. The identity comes first, so that the tree's keys are the slots. */
struct slot {
    struct vgk_identity identity;
    struct vgk_target target;
    bool is_input, opened;
    FILE *file;
    char *temporary;
    struct vgk_leftover leftover;
    struct slot *next, *next_open;
    char path[];
};

struct vgk_outputs {
    struct slot *slots, *open;
    void *tree;
    unsigned temporary_count;
};

struct vgk_outputs *vgk_outputs_new(struct vgk_error *error) {
    struct vgk_outputs *outputs = calloc(1, sizeof *outputs);
    if (!outputs)
        vgk_fail_memory(error);
    return outputs;
}

static struct slot *new_slot(struct vgk_outputs *outputs, const char *path,
                             struct vgk_error *error) {
    struct slot *slot = calloc(1, sizeof *slot + strlen(path) + 1);
    if (!slot) {
        vgk_fail_memory(error);
        return nullptr;
    }
    memcpy(slot->path, path, strlen(path) + 1);
    slot->next = outputs->slots;
    outputs->slots = slot;
    return slot;
}

/* Returns the first slot with this one's identity, which may be this one. */
static struct slot *enroll(struct vgk_outputs *outputs, struct slot *slot,
                           struct vgk_error *error) {
    struct slot **found = tsearch(slot, &outputs->tree, vgk_identity_compare);
    if (!found)
        vgk_fail_memory(error);
    return found ? *found : nullptr;
}

static bool refuse_clash(const struct slot *output, const struct slot *other,
                         struct vgk_error *error) {
    if (other->is_input)
        vgk_fail(error, "%s: the output would replace the input %s", output->path, other->path);
    else
        vgk_fail(error, "%s: two results would land in this one file", output->path);
    return vgk_hint(error, "give each output a name of its own");
}

bool vgk_outputs_protect(struct vgk_outputs *outputs, const char *input_path,
                         struct vgk_error *error) {
    struct stat facts;
    int failed = strcmp(input_path, "-") ? stat(input_path, &facts) : fstat(STDIN_FILENO, &facts);
    if (failed || !S_ISREG(facts.st_mode))
        return true;
    struct slot *slot = new_slot(outputs, input_path, error);
    if (!slot)
        return false;
    slot->identity = (struct vgk_identity){facts.st_dev, facts.st_ino, ""};
    slot->is_input = true;
    const struct slot *first = enroll(outputs, slot, error);
    return first && (first->is_input || refuse_clash(first, slot, error));
}

/* With for_opening, an earlier claim of the same path is taken up. */
static struct slot *claim(struct vgk_outputs *outputs, const char *path, bool for_opening,
                          struct vgk_error *error) {
    struct slot *slot = new_slot(outputs, path, error);
    if (!slot || !vgk_target_find(path, &slot->target, error))
        return nullptr;
    slot->identity = slot->target.identity;
    if (S_ISCHR(slot->target.mode) && strcmp(path, "-") != 0)
        return slot; /* /dev/null takes any number of results */
    struct slot *first = enroll(outputs, slot, error);
    if (!first || first == slot)
        return first;
    if (for_opening && !first->is_input && !first->opened && strcmp(first->path, path) == 0)
        return first;
    refuse_clash(slot, first, error);
    return nullptr;
}

bool vgk_outputs_claim(struct vgk_outputs *outputs, const char *path, struct vgk_error *error) {
    return claim(outputs, path, false, error) != nullptr;
}

/* Beside the target, so that renaming it stays on one file system. */
static int create_temporary(struct vgk_outputs *outputs, struct slot *slot,
                            struct vgk_error *error) {
    const char *path = slot->target.path;
    int file = -1;
    do {
        char *name = vgk_format(error, "%.*s.vgakit-%ld-%u", (int)(vgk_path_name(path) - path),
                                path, (long)getpid(), outputs->temporary_count++);
        if (!name)
            return -1;
        sigset_t saved;
        vgk_cleanup_hold(&saved);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            slot->leftover.path = slot->temporary = name;
            vgk_cleanup_add(&slot->leftover);
        } else {
            free(name);
        }
        vgk_cleanup_release(&saved);
    } while (file < 0 && errno == EEXIST);
    if (file >= 0 && slot->target.exists)
        fchmod(file, slot->target.mode & 0777);
    return file;
}

static FILE *open_slot(struct vgk_outputs *outputs, struct slot *slot, struct vgk_error *error) {
    if (strcmp(slot->path, "-") == 0)
        return stdout;
    int descriptor = slot->target.direct ? open(slot->target.path, O_WRONLY | O_APPEND | O_CLOEXEC)
                                         : create_temporary(outputs, slot, error);
    FILE *file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (!file)
        vgk_fail_errno(error, slot->path, "write");
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

FILE *vgk_outputs_open(struct vgk_outputs *outputs, const char *path, struct vgk_error *error) {
    struct slot *slot = claim(outputs, path, true, error);
    if (!slot)
        return nullptr;
    slot->file = open_slot(outputs, slot, error);
    if (slot->file) {
        slot->opened = true;
        slot->next_open = outputs->open;
        outputs->open = slot;
    }
    return slot->file;
}

/* Ends the temporary file's life, by renaming it or else removing it. Clean-up must be held. */
static bool settle(struct slot *slot, bool keep) {
    if (!slot->temporary)
        return true;
    if (keep && rename(slot->temporary, slot->target.path) != 0)
        return false;
    if (!keep)
        unlink(slot->temporary);
    vgk_cleanup_remove(&slot->leftover);
    free(slot->temporary);
    slot->temporary = nullptr;
    return true;
}

static void discard(struct slot *slot) {
    if (!slot->temporary)
        return;
    sigset_t saved;
    vgk_cleanup_hold(&saved);
    settle(slot, false);
    vgk_cleanup_release(&saved);
}

bool vgk_outputs_close(struct vgk_outputs *outputs, FILE *file, struct vgk_error *error) {
    struct slot **link = &outputs->open;
    while (*link && (*link)->file != file)
        link = &(*link)->next_open;
    struct slot *slot = *link;
    if (!slot)
        return vgk_fail(error, "the file is not an open output");
    *link = slot->next_open;
    slot->file = nullptr;
    bool written = !ferror(file), standard = file == stdout;
    if ((standard ? fflush(file) : fclose(file)) == 0 && written)
        return true;
    vgk_fail_errno(error, standard ? "standard output" : slot->path, "write");
    discard(slot);
    return false;
}

bool vgk_outputs_commit(struct vgk_outputs *outputs, struct vgk_error *error) {
    while (outputs->open) {
        if (!vgk_outputs_close(outputs, outputs->open->file, error))
            return false;
    }
    bool done = true;
    sigset_t saved;
    vgk_cleanup_hold(&saved);
    for (struct slot *slot = outputs->slots; slot && done; slot = slot->next)
        done = settle(slot, true) || vgk_fail_errno(error, slot->path, "replace");
    vgk_cleanup_release(&saved);
    return done;
}

void vgk_outputs_free(struct vgk_outputs *outputs) {
    if (!outputs)
        return;
    while (outputs->tree)
        tdelete(*(struct slot **)outputs->tree, &outputs->tree, vgk_identity_compare);
    for (struct slot *slot = outputs->slots, *next; slot; slot = next) {
        next = slot->next;
        if (slot->file && slot->file != stdout)
            fclose(slot->file);
        discard(slot);
        free(slot->target.path);
        free(slot);
    }
    free(outputs);
}
