#include "hdl/fields.h"
#include <assert.h>
#include <stdarg.h>
#include <string.h>

void vgk_fields_add(struct vgk_fields *fields, struct vgk_field field) {
    assert(fields->count < VGK_MAX_FIELDS);
    fields->list[fields->count++] = field;
}

void vgk_fields_number(struct vgk_fields *fields, const char *name, int64_t number) {
    vgk_fields_add(fields, VGK_NUMBER(name, number));
}

void vgk_fields_format(struct vgk_fields *fields, const char *name, const char *format, ...) {
    char *text = fields->texts[fields->count];
    vgk_fields_add(fields, VGK_TEXT(name, text));
    va_list values;
    va_start(values, format);
    vsnprintf(text, VGK_NAME_BYTES, format, values);
    va_end(values);
}

void vgk_fields_text(struct vgk_fields *fields, const char *name, const char *text) {
    vgk_fields_format(fields, name, "%s", text);
}

void vgk_fields_name(struct vgk_fields *fields, const char *path, const char *fallback,
                     const char *const *taken) {
    char name[VGK_NAME_BYTES];
    vgk_identifier_from_path(name, path && strcmp(path, "-") != 0 ? path : fallback, taken);
    vgk_fields_text(fields, "name", name);
    for (char *at = name; *at; at++)
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - 'a' + 'A');
    vgk_fields_text(fields, "prefix", name);
}
