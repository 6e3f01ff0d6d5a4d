#include "cli.h"
#include <stdlib.h>
#include <string.h>

bool cli_print_json(json_t *object, struct vgk_error *error) {
    if (!object)
        return vgk_fail_memory(error);
    cli_progress_end();
    bool written = json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
                   putchar('\n') != EOF && fflush(stdout) == 0;
    json_decref(object);
    return written || vgk_fail_errno(error, "standard output", "write");
}

json_t *cli_json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    char *ascii = string ? nullptr : strdup(text);
    if (!ascii)
        return string;
    /* JSON cannot hold bytes that are not UTF-8. */
    for (char *at = ascii; *at; at++) {
        if ((unsigned char)*at > 0x7F)
            *at = '?';
    }
    string = json_string(ascii);
    free(ascii);
    return string;
}

json_t *cli_json_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return nullptr;
}

json_t *cli_json_merge(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return nullptr;
}
