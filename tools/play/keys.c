#include "keys.h"
#include <string.h>

constexpr int DIAL_STEP = 5;

enum action { HOLD, FLIP, RAISE, LOWER };

struct binding {
    const char *key, *input;
    enum action action;
};

static const struct layout {
    const char *help;
    struct binding bindings[18];
} layouts[VGK_SYSTEM_COUNT] = {
    [VGK_SYSTEM_MOLE] = {"  1 2 3 4\n"
                         "  Q W E R      flip the switch of the mole in that place\n"
                         "  A S D F      (the first mole comes after 4 seconds)\n"
                         "  Z X C V      (on any keyboard, the keys in these places)\n"
                         "  Enter        start a new round\n",
                         {{"1", "sw0", FLIP},
                          {"2", "sw1", FLIP},
                          {"3", "sw2", FLIP},
                          {"4", "sw3", FLIP},
                          {"Q", "sw4", FLIP},
                          {"W", "sw5", FLIP},
                          {"E", "sw6", FLIP},
                          {"R", "sw7", FLIP},
                          {"A", "sw8", FLIP},
                          {"S", "sw9", FLIP},
                          {"D", "sw10", FLIP},
                          {"F", "sw11", FLIP},
                          {"Z", "sw12", FLIP},
                          {"X", "sw13", FLIP},
                          {"C", "sw14", FLIP},
                          {"V", "sw15", FLIP},
                          {"Return", "reset", HOLD}}},
    [VGK_SYSTEM_SHIP] = {"  Left, Right  turn\n"
                         "  Up, Down     thrust forward, backward\n",
                         {{"Left", "left", HOLD},
                          {"Right", "right", HOLD},
                          {"Up", "up", HOLD},
                          {"Down", "down", HOLD}}},
    [VGK_SYSTEM_OSMOSIS] =
        {"  Space        start; after 8 seconds, get each color to a side of its own\n"
         "  Left, Right  let blue, red through the membrane\n"
         "  R            randomize the molecules\n"
         "  Up, Down     5 seconds more, less for a round\n"
         "  T, O         flip the switches show_timer, open_both\n",
         {{"Space", "start", HOLD},
          {"Left", "left", HOLD},
          {"Right", "right", HOLD},
          {"R", "randomize", HOLD},
          {"Up", "time", RAISE},
          {"Down", "time", LOWER},
          {"T", "show_timer", FLIP},
          {"O", "open_both", FLIP}}},
    [VGK_SYSTEM_SNAKE] = {"  Arrow keys   start and steer\n"
                          "  P            pause, go on\n"
                          "  Enter        start again\n",
                          {{"Up", "up", HOLD},
                           {"Down", "down", HOLD},
                           {"Left", "left", HOLD},
                           {"Right", "right", HOLD},
                           {"P", "pause", FLIP},
                           {"Return", "reset", HOLD}}},
};

const char *keys_help(enum vgk_system_id id) {
    return layouts[id].help;
}

static uint64_t next_value(enum action action, const struct vgk_script_input *input,
                           uint64_t value) {
    if (action == RAISE)
        return value + DIAL_STEP < input->max ? value + DIAL_STEP : input->max;
    if (action == LOWER)
        return value > input->min + DIAL_STEP ? value - DIAL_STEP : input->min;
    return !value;
}

bool keys_translate(const struct vgk_system *system, const char *key, bool pressed,
                    struct vgk_script_event *event) {
    const struct binding *binding = layouts[system->id].bindings;
    while (binding->key && strcmp(binding->key, key) != 0)
        binding++;
    if (!binding->key || (!pressed && binding->action != HOLD))
        return false;
    const struct vgk_script_input *inputs = vgk_system_describe(system->id)->inputs;
    event->input = 0;
    while (strcmp(inputs[event->input].name, binding->input) != 0)
        event->input++;
    event->value = binding->action == HOLD ? pressed
                                           : next_value(binding->action, &inputs[event->input],
                                                        vgk_system_input(system, event->input));
    return true;
}
