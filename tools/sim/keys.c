#include "keys.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { NAME_BYTES = 128 };

/* By how an input's name ends, or by a word in it. */
static const struct {
    const char *key, *ending, *word;
} natural_keys[] = {
    {"Left", "btnl", "left"},     {"Right", "btnr", "right"}, {"Up", "btnu", "up"},
    {"Down", "btnd", "down"},     {"Space", "btnc", "fire"},  {"Space", "center", "jump"},
    {"Return", "enter", "start"},
};

static void name_bit(const struct vgk_sim_input *input, int position, char name[NAME_BYTES]) {
    int index = vgk_sim_index(input->right_index, input->ascending, position);
    snprintf(name, NAME_BYTES, input->width > 1 ? "%s[%d]" : "%s", input->name, index);
}

static bool is_taken(const struct keys *keys, const char *name, size_t input, int position) {
    for (const struct key *key = keys->at; key < keys->at + keys->count; key++) {
        if (strcasecmp(key->name, name) == 0 || (key->input == input && key->position == position))
            return true;
    }
    return keys->count == VGK_COUNT(keys->at);
}

static void add(struct keys *keys, const char *name, int size, size_t input, int position) {
    struct key *key = &keys->at[keys->count++];
    *key = (struct key){.input = input, .position = position};
    snprintf(key->name, sizeof key->name, "%.*s", size, name);
}

static void offer(struct keys *keys, const char *name, size_t input, int position) {
    if (!is_taken(keys, name, input, position))
        add(keys, name, (int)strlen(name), input, position);
}

static bool add_asked(struct keys *keys, const char *pair, const struct vgk_sim_facts *facts,
                      struct vgk_error *error) {
    const char *wanted = strrchr(pair, '=');
    for (size_t i = 0; wanted && wanted > pair && i < facts->input_count; i++) {
        for (int position = 0; position < facts->inputs[i].width; position++) {
            char name[NAME_BYTES];
            name_bit(&facts->inputs[i], position, name);
            if (strcasecmp(name, wanted + 1) == 0 && keys->count < VGK_COUNT(keys->at)) {
                add(keys, pair, (int)(wanted - pair), i, position);
                return true;
            }
        }
    }
    vgk_fail(error, "--key: '%s' names no bit of an input of %s", pair, facts->top);
    return vgk_hint(error, "write KEY=INPUT, such as Left=btnL or 'A=ui_in[0]'");
}

static void offer_natural(struct keys *keys, const struct vgk_sim_input *input, size_t index) {
    char plain[NAME_BYTES] = "";
    size_t size = 0;
    for (const char *at = input->name; *at && size < sizeof plain - 1; at++) {
        if (*at != '_')
            plain[size++] = (char)tolower((unsigned char)*at);
    }
    for (size_t i = 0; input->width == 1 && i < VGK_COUNT(natural_keys); i++) {
        const char *ending = strstr(plain, natural_keys[i].ending);
        if ((ending && !ending[strlen(natural_keys[i].ending)]) ||
            strstr(plain, natural_keys[i].word))
            offer(keys, natural_keys[i].key, index, 0);
    }
}

static void offer_row(struct keys *keys, const struct vgk_sim_input *input, size_t index) {
    const char *row = input->kind == VGK_INPUT_SWITCH ? "QWERTYUIOPASDFGHJKL" : "1234567890ZXCVBNM";
    for (int position = 0; position < input->width; position++) {
        if (input->reset_bits >> position & 1)
            offer(keys, "Backspace", index, position);
        for (const char *at = row; *at && (input->kind != VGK_INPUT_OTHER || input->width == 1);
             at++)
            offer(keys, (char[]){*at, '\0'}, index, position);
    }
}

bool keys_assign(struct keys *keys, const struct cli_args *args, const struct vgk_sim_facts *facts,
                 struct vgk_error *error) {
    const char *pair;
    for (size_t i = 0; (pair = cli_nth(args, "key", i)); i++) {
        if (!add_asked(keys, pair, facts, error))
            return false;
    }
    for (size_t i = 0; i < facts->input_count; i++) {
        if (facts->inputs[i].kind == VGK_INPUT_BUTTON && !facts->inputs[i].reset_bits)
            offer_natural(keys, &facts->inputs[i], i);
    }
    for (int kind = VGK_INPUT_SWITCH; kind >= VGK_INPUT_OTHER; kind--) {
        for (size_t i = 0; i < facts->input_count; i++) {
            if (facts->inputs[i].kind == (enum vgk_input_kind)kind)
                offer_row(keys, &facts->inputs[i], i);
        }
    }
    return true;
}

void keys_print(const struct keys *keys, const struct vgk_sim_facts *facts) {
    fputs("keys: Escape ends", stderr);
    for (const struct key *key = keys->at; key < keys->at + keys->count; key++) {
        char name[NAME_BYTES];
        name_bit(&facts->inputs[key->input], key->position, name);
        fprintf(stderr, ", %s=%s", key->name, name);
    }
    fputc('\n', stderr);
}

bool keys_press(struct keys *keys, struct vgk_sim *sim, const char *name, bool pressed,
                struct vgk_error *error) {
    for (struct key *key = keys->at; key < keys->at + keys->count; key++) {
        if (strcasecmp(key->name, name) != 0)
            continue;
        const struct vgk_sim_input *input = &vgk_sim_facts(sim)->inputs[key->input];
        key->on = input->kind == VGK_INPUT_SWITCH ? key->on != pressed : pressed;
        if (!vgk_sim_set(sim, key->input, (uint64_t)1 << key->position,
                         key->on ? ~input->rest : input->rest, error))
            return false;
    }
    return true;
}
