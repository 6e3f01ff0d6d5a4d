#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <vgakit/error.h>

/* Through a copy, since the values may point into the field. Messages quote users' files, whose
 * control characters must not reach a terminal. */
static void set_field(char field[VGK_ERROR_BYTES], const char *format, va_list values) {
    char text[VGK_ERROR_BYTES];
    vsnprintf(text, sizeof text, format, values);
    for (char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t')
            *at = '?';
    }
    memcpy(field, text, strlen(text) + 1);
}

bool vgk_fail(struct vgk_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_field(error->message, format, values);
    va_end(values);
    error->hint[0] = '\0';
    return false;
}

bool vgk_hint(struct vgk_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_field(error->hint, format, values);
    va_end(values);
    return false;
}

bool vgk_fail_at(struct vgk_error *error, const char *format, ...) {
    char place[VGK_ERROR_BYTES];
    va_list values;
    va_start(values, format);
    set_field(place, format, values);
    va_end(values);
    struct vgk_error before = *error;
    vgk_fail(error, "%s: %s", place, before.message);
    return vgk_hint(error, "%s", before.hint);
}

static const char *hint_for(int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR:
        return "check the name, and that its folder exists";
    case EACCES:
    case EPERM:
    case EROFS:
        return "check the permissions of the file and its folder, or use another place";
    case EISDIR:
        return "name a file, not a folder";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "free some space, or write to another disk";
    case EPIPE:
        return "the program that reads this output ended early";
    default:
        return "check the file, and the disk that it is on";
    }
}

bool vgk_fail_errno(struct vgk_error *error, const char *path, const char *action) {
    int cause = errno;
    if (cause == ENOMEM)
        return vgk_fail_memory(error);
    vgk_fail(error, "%s: cannot %s: %s", path, action, strerror(cause));
    return vgk_hint(error, "%s", hint_for(cause));
}

bool vgk_fail_memory(struct vgk_error *error) {
    vgk_fail(error, "out of memory");
    return vgk_hint(error, "close other programs, or use a smaller input");
}

/* By the hint, since callers put places in front of the message. */
bool vgk_error_is_memory(const struct vgk_error *error) {
    struct vgk_error lack;
    vgk_fail_memory(&lack);
    return strcmp(error->hint, lack.hint) == 0;
}
