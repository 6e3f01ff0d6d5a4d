/* The names by which scripts and settings reach the inputs: sw, sw[5] and sw5. */
#include "sim/state.h"
#include <string.h>
#include <strings.h>

static void add(struct vgk_sim *sim, const char *name, struct control control) {
    PUSH(&sim->design.arena, sim->controls, control);
    PUSH(&sim->design.arena, sim->control_names, (struct vgk_script_input){name, 0, control.mask});
}

void vgk_controls_list(struct vgk_sim *sim) {
    struct arena *arena = &sim->design.arena;
    const struct vgk_sim_input *inputs = sim->wiring.inputs.items;
    for (size_t i = 0; i < sim->wiring.inputs.count; i++)
        add(sim, inputs[i].name, (struct control){i, 0, vgk_sim_mask(inputs[i].width)});
    for (size_t i = 0; i < sim->wiring.inputs.count; i++) {
        for (int bit = 0; inputs[i].width > 1 && bit < inputs[i].width; bit++) {
            int index = vgk_sim_index(inputs[i].right_index, inputs[i].ascending, bit);
            struct control control = {i, bit, 1};
            add(sim, vgk_arena_format(arena, "%s[%d]", inputs[i].name, index), control);
            add(sim, vgk_arena_format(arena, "%s%d", inputs[i].name, index), control);
        }
    }
}

struct control vgk_controls_find(struct vgk_sim *sim, const char *option, const char *name) {
    struct arena *arena = &sim->design.arena;
    for (size_t i = 0; i < sim->controls.count; i++) {
        if (strcasecmp(sim->control_names.items[i].name, name) == 0)
            return sim->controls.items[i];
    }
    name_list names = {};
    EACH (input, sim->wiring.inputs)
        PUSH(arena, names, input->name);
    vgk_fail_unknown(arena->error, "input", name, names.items, names.count);
    vgk_fail_at(arena->error, "%s", option);
    vgk_arena_escape(arena);
}

static void apply_setting(struct vgk_sim *sim, const char *setting) {
    struct arena *arena = &sim->design.arena;
    const char *value = setting + strcspn(setting, "=");
    if (!*value || value == setting || !value[1] || strpbrk(setting, "\r\n#"))
        vgk_give_up(arena, "write INPUT=VALUE, such as sw=0x80 or 'sw[7]=1'",
                    "--set: '%s' is no setting", setting);
    const char *name = vgk_arena_copy(arena, setting, (size_t)(value - setting));
    struct control control = vgk_controls_find(sim, "--set", name);
    const char *line = vgk_arena_format(arena, "0 %s %s", name, value + 1);
    struct vgk_script script;
    vgk_require(arena, vgk_script_parse("--set", line, strlen(line), sim->control_names.items,
                                        sim->control_names.count, &script, arena->error));
    struct vgk_sim_input *input = &sim->wiring.inputs.items[control.input];
    uint64_t mask = control.mask << control.shift;
    input->rest = (input->rest & ~mask) | script.events[0].value << control.shift;
    sim->wiring.reset_is_fixed |= (input->reset_bits & mask) != 0;
    sim->wiring.has_settings = true;
    vgk_script_free(&script);
}

void vgk_controls_read(struct vgk_sim *sim) {
    struct arena *arena = &sim->design.arena;
    const struct vgk_sim_desc *desc = &sim->design.desc;
    for (const char *const *setting = desc->settings; setting && *setting; setting++)
        apply_setting(sim, *setting);
    if (desc->script_path)
        vgk_require(arena, vgk_script_read(desc->script_path, sim->control_names.items,
                                           sim->control_names.count, &sim->script, arena->error));
}
