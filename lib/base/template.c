#include "base/template.h"
#include "base/text.h"
#include <inttypes.h>
#include <string.h>

enum tag_kind { TAG_IF, TAG_EACH, TAG_ELSE, TAG_END, TAG_VALUE, TAG_NONE };

struct tag {
    enum tag_kind kind;
    struct vgk_span whole, name;
};

struct scope {
    const struct vgk_field *fields;
    const struct scope *outer;
};

struct writer {
    FILE *file;
    const char *text;
};

static const struct vgk_field *find_field(const struct scope *scope, struct vgk_span name) {
    for (; scope; scope = scope->outer) {
        for (const struct vgk_field *field = scope->fields; field->name; field++) {
            if (vgk_spans_equal(vgk_span_of(field->name), name))
                return field;
        }
    }
    return nullptr;
}

static struct vgk_span with_line_if_alone(const char *text, struct vgk_span tag) {
    const char *start = tag.start;
    while (start > text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    bool alone = (start == text || start[-1] == '\n') && *tag.end == '\n';
    return alone ? (struct vgk_span){start, tag.end + 1} : tag;
}

static struct tag read_tag(const char *text, const char *at) {
    struct tag tag = {TAG_VALUE, {at, at + 1}, {at + 1, nullptr}};
    if (strncmp(at, "@if ", 4) == 0 || strncmp(at, "@each ", 6) == 0) {
        tag.kind = at[1] == 'i' ? TAG_IF : TAG_EACH;
        tag.name.start = strchr(at, ' ') + 1;
    }
    tag.name.end = tag.name.start + strspn(tag.name.start, "abcdefghijklmnopqrstuvwxyz0123456789_"
                                                           "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (*tag.name.end != '@') {
        tag.kind = TAG_NONE;
        return tag;
    }
    tag.whole.end = tag.name.end + 1;
    if (vgk_span_is(tag.whole, "@else@") || vgk_span_is(tag.whole, "@end@"))
        tag.kind = at[2] == 'l' ? TAG_ELSE : TAG_END;
    if (tag.kind != TAG_VALUE)
        tag.whole = with_line_if_alone(text, tag.whole);
    return tag;
}

static void write_value(FILE *file, const struct vgk_field *field) {
    if (field->write)
        field->write(file, field->data);
    else if (field->text)
        fputs(field->text, file);
    else
        fprintf(file, "%" PRId64, field->number);
}

static struct tag write_block(struct writer writer, const char *at, const struct scope *scope);

static struct writer muted_unless(struct writer writer, bool shown) {
    return (struct writer){shown ? writer.file : nullptr, writer.text};
}

static const char *write_if(struct writer writer, struct tag tag, const struct scope *scope) {
    const struct vgk_field *field = find_field(scope, tag.name);
    bool holds = field && (field->text ? field->text[0] != '\0' : field->number != 0);
    struct tag closing = write_block(muted_unless(writer, holds), tag.whole.end, scope);
    if (closing.kind == TAG_ELSE)
        closing = write_block(muted_unless(writer, !holds), closing.whole.end, scope);
    return closing.whole.end;
}

static const char *write_each(struct writer writer, struct tag tag, const struct scope *scope) {
    const struct vgk_field *field = find_field(scope, tag.name);
    for (int64_t i = 0; writer.file && field && field->row && i < field->number; i++) {
        struct vgk_field row[VGK_ROW_FIELDS + 1] = {};
        char scratch[VGK_ROW_SCRATCH_BYTES];
        field->row(field->data, (size_t)i, row, scratch);
        write_block(writer, tag.whole.end, &(struct scope){row, scope});
    }
    return write_block(muted_unless(writer, false), tag.whole.end, scope).whole.end;
}

static void write_text(struct writer writer, const char *start, const char *end) {
    if (writer.file && start < end)
        fwrite(start, 1, (size_t)(end - start), writer.file);
}

/* Returns the else or end tag that closes the block. A writer with no file only finds that tag. */
static struct tag write_block(struct writer writer, const char *at, const struct scope *scope) {
    for (const char *sign; (sign = strchr(at, '@'));) {
        struct tag tag = read_tag(writer.text, sign);
        write_text(writer, at, tag.whole.start);
        if (tag.kind == TAG_ELSE || tag.kind == TAG_END)
            return tag;
        const struct vgk_field *value =
            tag.kind == TAG_VALUE ? find_field(scope, tag.name) : nullptr;
        if (tag.kind == TAG_IF) {
            at = write_if(writer, tag, scope);
        } else if (tag.kind == TAG_EACH) {
            at = write_each(writer, tag, scope);
        } else if (value) {
            if (writer.file)
                write_value(writer.file, value);
            at = tag.whole.end;
        } else {
            at = sign + 1;
            write_text(writer, sign, at);
        }
    }
    const char *end = at + strlen(at);
    write_text(writer, at, end);
    return (struct tag){.kind = TAG_NONE, .whole = {end, end}};
}

void vgk_template_write(FILE *file, const char *template_text, const struct vgk_field *fields) {
    write_block((struct writer){file, template_text}, template_text,
                &(struct scope){fields, nullptr});
}
