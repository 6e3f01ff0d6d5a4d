/* Times the reference systems through the public API, in CPU time. Prints "NAME FIGURE" lines. */
#include <stdio.h>
#include <time.h>
#include <vgakit/beam.h>
#include <vgakit/player.h>

constexpr int RUNS = 5;
constexpr int BEAM_CLOCKS = 32'500'000;
constexpr int FRAMES = 200;

static volatile unsigned sink;

static void run_beam(int advance) {
    struct vgk_ship ship;
    struct vgk_beam beam;
    vgk_ship_init(&ship, nullptr);
    ship.inputs = VGK_SHIP_UP;
    vgk_ship_advance(&ship, 2);
    vgk_beam_init(&beam, &(struct vgk_beam_desc){.mode = vgk_mode_find("1024x768@60")});
    for (int i = 0; i < BEAM_CLOCKS; i++) {
        vgk_rgb444 color = beam.active ? vgk_ship_pixel(&ship, beam.x, beam.y) : VGK_BLACK;
        sink = (unsigned)color << 2 | (unsigned)beam.hsync << 1 | beam.vsync;
        vgk_beam_tick(&beam);
        if (advance)
            vgk_ship_advance(&ship, 1);
    }
}

/* Each frame is a sixtieth of a second on, with the game under way. */
static void run_frames(int id) {
    static vgk_argb frame[1024 * 768];
    struct vgk_system system;
    vgk_system_init(&system, (enum vgk_system_id)id);
    uint64_t hz = vgk_system_describe(system.id)->clock_hz;
    vgk_system_set_input(&system, id == VGK_SYSTEM_OSMOSIS ? 0 : 2, 1);
    vgk_system_advance(&system, 8 * hz);
    for (int i = 0; i < FRAMES; i++) {
        vgk_system_advance(&system, hz / 60);
        vgk_system_frame(&system, frame);
        sink = frame[i];
    }
}

/* All sixteen switches flip twice a second, which hits every mole. */
static void run_round(int) {
    static struct vgk_script_event events[16 * 187];
    for (size_t i = 0; i < VGK_COUNT(events); i++)
        events[i] = (struct vgk_script_event){
            .time_ps = i / 16 * 500000000000, .input = i % 16, .value = i / 16 % 2};
    struct vgk_script script = {.events = events, .count = VGK_COUNT(events)};
    struct vgk_player player;
    vgk_player_init(&player, VGK_SYSTEM_MOLE, &script);
    vgk_player_run_to(&player, 9350000000);
    sink = player.system.as.mole.game_over ? player.system.as.mole.score : 0;
}

static double median_s(void (*job)(int argument), int argument) {
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        job(argument);
        double taken_s = (double)(clock() - start) / CLOCKS_PER_SEC;
        int place = run;
        for (; place > 0 && times[place - 1] > taken_s; place--)
            times[place] = times[place - 1];
        times[place] = taken_s;
    }
    return times[RUNS / 2];
}

int main(void) {
    printf("beam_hz %g\n", BEAM_CLOCKS / median_s(run_beam, false));
    printf("beam_and_model_hz %g\n", BEAM_CLOCKS / median_s(run_beam, true));
    for (int id = 0; id < VGK_SYSTEM_COUNT; id++) {
        const struct vgk_system_info *info = vgk_system_describe((enum vgk_system_id)id);
        printf("%s_px_hz %g\n", info->name,
               (double)FRAMES * info->width * info->height / median_s(run_frames, id));
    }
    printf("round_s %g\n", median_s(run_round, 0));
    printf("round_score %u\n", sink);
    return 0;
}
