#include <vgakit/system.h>

#define SOUND_LEVEL 8192

/* Input N is bit N of a model's inputs, but for osmosis's time. */
static const struct vgk_script_input mole_inputs[] = {
    {"sw0", 0, 1},  {"sw1", 0, 1},  {"sw2", 0, 1},  {"sw3", 0, 1},  {"sw4", 0, 1},   {"sw5", 0, 1},
    {"sw6", 0, 1},  {"sw7", 0, 1},  {"sw8", 0, 1},  {"sw9", 0, 1},  {"sw10", 0, 1},  {"sw11", 0, 1},
    {"sw12", 0, 1}, {"sw13", 0, 1}, {"sw14", 0, 1}, {"sw15", 0, 1}, {"reset", 0, 1},
};
static const struct vgk_script_input ship_inputs[] = {
    {"left", 0, 1}, {"right", 0, 1}, {"up", 0, 1}, {"down", 0, 1}};
static const struct vgk_script_input osmosis_inputs[] = {
    {"start", 0, 1},      {"left", 0, 1},      {"right", 0, 1},  {"randomize", 0, 1},
    {"show_timer", 0, 1}, {"open_both", 0, 1}, {"time", 1, 255},
};
static const struct vgk_script_input snake_inputs[] = {
    {"up", 0, 1}, {"down", 0, 1}, {"left", 0, 1}, {"right", 0, 1}, {"pause", 0, 1}, {"reset", 0, 1},
};

const struct vgk_system_info *vgk_system_describe(enum vgk_system_id id) {
    static const struct vgk_system_info infos[VGK_SYSTEM_COUNT] = {
        {"mole", "800x525", mole_inputs, VGK_COUNT(mole_inputs), VGK_MOLE_CLOCK_HZ, VGK_MOLE_WIDTH,
         VGK_MOLE_HEIGHT, false},
        {"ship", "1024x768@60", ship_inputs, VGK_COUNT(ship_inputs), VGK_SHIP_CLOCK_HZ,
         VGK_SHIP_WIDTH, VGK_SHIP_HEIGHT, true},
        {"osmosis", "800x525", osmosis_inputs, VGK_COUNT(osmosis_inputs), VGK_OSMOSIS_CLOCK_HZ, 640,
         480, false},
        {"snake", "800x525", snake_inputs, VGK_COUNT(snake_inputs), VGK_SNAKE_CLOCK_HZ, 640, 480,
         false},
    };
    return &infos[id];
}

/* Calls vgk_mole_VERB, or its like for the system at hand. */
#define DISPATCH(system, verb, ...)                                                                \
    ((system)->id == VGK_SYSTEM_MOLE      ? vgk_mole_##verb(&(system)->as.mole, __VA_ARGS__)       \
     : (system)->id == VGK_SYSTEM_SHIP    ? vgk_ship_##verb(&(system)->as.ship, __VA_ARGS__)       \
     : (system)->id == VGK_SYSTEM_OSMOSIS ? vgk_osmosis_##verb(&(system)->as.osmosis, __VA_ARGS__) \
                                          : vgk_snake_##verb(&(system)->as.snake, __VA_ARGS__))

void vgk_system_init(struct vgk_system *system, enum vgk_system_id id) {
    *system = (struct vgk_system){.id = id};
    if (id == VGK_SYSTEM_MOLE)
        vgk_mole_init(&system->as.mole);
    else if (id == VGK_SYSTEM_SHIP)
        vgk_ship_init(&system->as.ship, NULL);
    else if (id == VGK_SYSTEM_OSMOSIS)
        vgk_osmosis_init(&system->as.osmosis);
    else
        vgk_snake_init(&system->as.snake);
}

void vgk_system_advance(struct vgk_system *system, uint64_t clocks) {
    DISPATCH(system, advance, clocks);
}

static bool is_time(const struct vgk_system *system, size_t input) {
    return system->id == VGK_SYSTEM_OSMOSIS && input == VGK_COUNT(osmosis_inputs) - 1;
}

/* Every model starts with its inputs, and C lets a union's members share such a start. */
void vgk_system_set_input(struct vgk_system *system, size_t input, unsigned value) {
    if (is_time(system, input))
        system->as.osmosis.time = (uint8_t)value;
    else if (value)
        system->as.mole.inputs |= 1u << input;
    else
        system->as.mole.inputs &= ~(1u << input);
}

unsigned vgk_system_input(const struct vgk_system *system, size_t input) {
    return is_time(system, input) ? system->as.osmosis.time : system->as.mole.inputs >> input & 1;
}

vgk_rgb444 vgk_system_pixel(const struct vgk_system *system, int x, int y) {
    return DISPATCH(system, pixel, x, y);
}

void vgk_system_row(const struct vgk_system *system, int y, vgk_rgb444 *row) {
    DISPATCH(system, row, y, row);
}

void vgk_system_frame(const struct vgk_system *system, vgk_argb *pixels) {
    const struct vgk_system_info *info = vgk_system_describe(system->id);
    int width = info->width;
    vgk_rgb444 row[VGK_SYSTEM_MAX_WIDTH];
    for (int y = 0; y < info->height; y++, pixels += width) {
        vgk_system_row(system, y, row);
        for (int x = 0; x < width; x++)
            pixels[x] = vgk_rgb444_widen(row[x]);
    }
}

struct vgk_panel vgk_system_panel(const struct vgk_system *system) {
    switch (system->id) {
    case VGK_SYSTEM_MOLE:
        return vgk_mole_panel(&system->as.mole);
    case VGK_SYSTEM_OSMOSIS:
        return vgk_osmosis_panel(&system->as.osmosis);
    case VGK_SYSTEM_SNAKE:
        return vgk_snake_panel(&system->as.snake);
    default:
        return (struct vgk_panel){0};
    }
}

int16_t vgk_system_sound(const struct vgk_system *system) {
    if (system->id != VGK_SYSTEM_SHIP || !system->as.ship.amplifier)
        return 0;
    return system->as.ship.audio ? SOUND_LEVEL : -SOUND_LEVEL;
}
