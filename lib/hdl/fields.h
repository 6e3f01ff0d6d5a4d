/* Collects the fields for a template, and keeps their texts. */
#ifndef VGAKIT_HDL_FIELDS_H
#define VGAKIT_HDL_FIELDS_H

#include "base/template.h"
#include "hdl/names.h"
#include <vgakit/export.h>

constexpr int VGK_MAX_FIELDS = 96;

/* Start it as {}. The list points into the struct, so do not copy it. */
struct vgk_fields {
    struct vgk_field list[VGK_MAX_FIELDS + 1];
    char texts[VGK_MAX_FIELDS][VGK_NAME_BYTES];
    size_t count;
};

void vgk_fields_add(struct vgk_fields *fields, struct vgk_field field);
void vgk_fields_number(struct vgk_fields *fields, const char *name, int64_t number);

/* Keeps a copy of the text. */
void vgk_fields_text(struct vgk_fields *fields, const char *name, const char *text);
void vgk_fields_format(struct vgk_fields *fields, const char *name, const char *format, ...)
    VGK_PRINTF(3, 4);

/* "name", an identifier from the path or else from the fallback, and "prefix", the same in upper
 * case. It is none of the words of `taken`, a list that ends with nullptr. */
void vgk_fields_name(struct vgk_fields *fields, const char *path, const char *fallback,
                     const char *const *taken);

#endif
