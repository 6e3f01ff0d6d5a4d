/* Prints the seconds that one call of each main timing function takes, as "NAME SECONDS" lines. */
#include <stdio.h>
#include <vgakit/beam.h>
#include <vgakit/mode_custom.h>
#include <vgakit/os.h>
#include <vgakit/pll.h>

static volatile uint64_t sink;

static void tick(long count) {
    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){.mode = vgk_mode_find("vga")});
    for (long i = 0; i < count; i++) {
        vgk_beam_tick(&beam);
        sink = (uint64_t)beam.x + beam.hsync + beam.vsync + beam.active;
    }
}

static void seek(long count) {
    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){.mode = vgk_mode_find("vga")});
    for (long i = 0; i < count; i++) {
        vgk_beam_seek(&beam, (uint64_t)i * 1000003);
        sink = beam.active;
    }
}

static void find(long count) {
    for (long i = 0; i < count; i++)
        sink = vgk_mode_find(vgk_mode_at((size_t)i % vgk_mode_count())->name) != nullptr;
}

static void calculate(long count) {
    struct vgk_mode mode;
    struct vgk_mode_problem problem;
    for (long i = 0; i < count; i++) {
        const struct vgk_formula_desc desc = {i % 4, 640 + i % 3000, 480 + i % 1700, 60000};
        sink = vgk_mode_calculate(&desc, &mode, &problem);
    }
}

static void solve(long count) {
    struct vgk_pll pll;
    for (long i = 0; i < count; i++) {
        const struct vgk_pll_request request = {.family = VGK_PLL_MMCME2,
                                                .input_hz = 100000000,
                                                .target_hz = 20000000 + (uint64_t)i * 100003};
        sink = vgk_pll_solve(&request, &pll);
    }
}

static void report(const char *name, void (*job)(long), long count) {
    double start = vgk_os_seconds();
    job(count);
    printf("%s %g\n", name, (vgk_os_seconds() - start) / (double)count);
}

int main(void) {
    report("vgk_beam_tick", tick, 100000000);
    report("vgk_beam_seek", seek, 5000000);
    report("vgk_mode_find", find, 200000);
    report("vgk_mode_calculate", calculate, 500000);
    report("vgk_pll_solve", solve, 2000);
    return 0;
}
