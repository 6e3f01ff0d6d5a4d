/* What a block's .xci or .xco says of it. */
#include "sim/blocks.h"
#include <stdlib.h>
#include <string.h>

struct source *vgk_block_file(struct design *design, const char *module, const char *extension) {
    const char *name = vgk_arena_format(&design->arena, "%s.%s", module, extension);
    return vgk_map_get(&design->by_file_name, vgk_arena_lower(&design->arena, name));
}

struct source *vgk_block_settings(struct design *design, const char *module) {
    struct source *xci = vgk_block_file(design, module, "xci");
    return xci ? xci : vgk_block_file(design, module, "xco");
}

/* An .xci is XML, with `.KEY">VALUE<`, or since 2022 JSON, with `"KEY": [ { "value": "VALUE"`.
 * ISE's .xco has `CSET key=VALUE`. */
const char *vgk_block_setting(struct design *design, struct source *xci, const char *key) {
    if (!xci)
        return "";
    vgk_source_load(design, xci);
    const char *at =
        strstr(xci->text,
               vgk_arena_format(&design->arena, "CSET %s=", vgk_arena_lower(&design->arena, key)));
    if (at && (at = strchr(at, '=')))
        return vgk_arena_copy(&design->arena, at + 1, strcspn(at + 1, "\r\n"));
    at = strstr(xci->text, vgk_arena_format(&design->arena, "_VALUE.%s\"", key));
    if (at && (at = strchr(at, '>')))
        return vgk_arena_copy(&design->arena, at + 1, strcspn(at + 1, "<"));
    at = strstr(xci->text, vgk_arena_format(&design->arena, "\"%s\"", key));
    if (!at || !(at = strstr(at, "\"value\"")) || !(at = strchr(at + strlen("\"value\""), '"')))
        return "";
    return vgk_arena_copy(&design->arena, at + 1, strcspn(at + 1, "\""));
}

double vgk_block_number(struct design *design, struct source *xci, const char *key) {
    double value = strtod(vgk_block_setting(design, xci, key), nullptr);
    return value > 0 && value < 1e9 ? value : 0;
}
