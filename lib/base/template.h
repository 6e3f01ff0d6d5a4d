/* Fills in templates: text that looks like its output, with these tags.
 *
 *   @name@                            the field's text or number, or what its writer writes
 *   @if name@ ... @else@ ... @end@    by the field: a true flag, a number but 0, text or rows
 *   @each name@ ... @end@             once a row, with the row's fields before the outer ones
 *
 * A line that holds only an if, else, each or end tag leaves no line. Any other @ is text, and so
 * is a tag that names no field. Values are copied as they are and never read as tags: make users'
 * text safe for the language first. */
#ifndef VGAKIT_BASE_TEMPLATE_H
#define VGAKIT_BASE_TEMPLATE_H

#include <stdint.h>
#include <stdio.h>

/* A list of fields ends with {}. */
struct vgk_field {
    const char *name;
    const char *text; /* nullptr for a number or a flag */
    int64_t number;   /* or the count of rows */
    void (*write)(FILE *file, const void *data);
    /* Fills up to VGK_ROW_FIELDS fields of a zeroed list. Their text may be kept in scratch. */
    void (*row)(const void *data, size_t index, struct vgk_field *fields, char *scratch);
    const void *data;
};

constexpr int VGK_ROW_FIELDS = 15;
constexpr int VGK_ROW_SCRATCH_BYTES = 1024;

#define VGK_TEXT(key, value) ((struct vgk_field){.name = (key), .text = (value)})
#define VGK_NUMBER(key, value) ((struct vgk_field){.name = (key), .number = (int64_t)(value)})
#define VGK_WRITER(key, function, argument)                                                        \
    ((struct vgk_field){.name = (key), .number = 1, .write = (function), .data = (argument)})
#define VGK_ROWS(key, count, function, argument)                                                   \
    ((struct vgk_field){                                                                           \
        .name = (key), .number = (int64_t)(count), .row = (function), .data = (argument)})

void vgk_template_write(FILE *file, const char *template_text, const struct vgk_field *fields);

#endif
