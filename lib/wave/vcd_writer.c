#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/vcd_writer.h>

constexpr uint64_t HALF_SECOND_PS = 500'000'000'000;
constexpr uint64_t LOW_DIGITS_SPAN = 100'000'000;
constexpr uint64_t NEVER = UINT64_MAX;

enum {
    BUFFER_BYTES = 1 << 16,
    STEP_BYTES = 128, /* more than a time and a change of every signal, with the copies' overrun */
    UNKNOWN_LEVEL = 256,
};

/* Short text that is copied whole, because a copy of fixed size is a single instruction. */
struct snippet {
    char text[15];
    uint8_t length;
};

/* Edge N is at N * HALF_SECOND_PS / hz, stepped without a division and without drift. */
struct clock {
    uint64_t hz, half_ps, half_rest;
    uint64_t edge_ps, rest;
    bool high;
};

struct vgk_vcd_writer {
    FILE *file;
    struct clock clock;
    bool with_enable, started;
    uint32_t rgb_mask;
    struct vgk_pins last;
    uint64_t stamped_ps;
    uint64_t prefix_ps; /* the time that prefix spells: stamped_ps without its last eight digits */
    struct snippet prefix;
    struct snippet levels[UNKNOWN_LEVEL + 1];
    char four_digits[10000][4];
    char *end;
    char buffer[BUFFER_BYTES + STEP_BYTES];
};

uint64_t vgk_vcd_pixel_ps(uint64_t pixel, uint64_t pixel_clock_hz) {
    /* Long division, six digits at a time, so that no product overflows. */
    const uint64_t million = 1000000;
    uint64_t time = pixel / pixel_clock_hz;
    uint64_t rest = pixel % pixel_clock_hz;
    for (int step = 0; step < 2; step++) {
        time = time * million + rest * million / pixel_clock_hz;
        rest = rest * million % pixel_clock_hz;
    }
    return time;
}

static void write_header(FILE *file, const struct vgk_vcd_desc *desc) {
    static const char *const channels[] = {"R red", "G green", "B blue"};
    fputs("$version vgakit $end\n$timescale 1ps $end\n$scope module vga $end\n", file);
    if (desc->pixel_clock_hz)
        fputs("$var wire 1 C clk $end\n", file);
    fputs("$var wire 1 H hsync $end\n$var wire 1 V vsync $end\n", file);
    if (desc->with_enable)
        fputs("$var wire 1 E de $end\n", file);
    for (size_t i = 0; i < VGK_COUNT(channels); i++) {
        fprintf(file, "$var wire %u %s ", desc->color_bits, channels[i]);
        if (desc->color_bits > 1)
            fprintf(file, "[%u:0] ", desc->color_bits - 1);
        fputs("$end\n", file);
    }
    fputs("$upscope $end\n$enddefinitions $end\n", file);
}

static struct snippet spell_level(unsigned level, unsigned bits) {
    struct snippet spelled = {};
    if (bits > 1)
        spelled.text[spelled.length++] = 'b';
    for (unsigned bit = 0; bit < bits; bit++)
        spelled.text[spelled.length++] =
            level == UNKNOWN_LEVEL ? 'x' : "01"[level >> (7 - bit) & 1];
    if (bits > 1)
        spelled.text[spelled.length++] = ' ';
    return spelled;
}

static void fill_tables(struct vgk_vcd_writer *writer, unsigned color_bits) {
    for (unsigned level = 0; level <= UNKNOWN_LEVEL; level++)
        writer->levels[level] = spell_level(level, color_bits);
    for (int number = 0; number < 10000; number++)
        for (int place = 3, rest = number; place >= 0; place--, rest /= 10)
            writer->four_digits[number][place] = (char)('0' + rest % 10);
}

static struct clock start_clock(uint64_t hz) {
    if (!hz)
        return (struct clock){.edge_ps = NEVER};
    return (struct clock){
        .hz = hz, .half_ps = HALF_SECOND_PS / hz, .half_rest = HALF_SECOND_PS % hz};
}

static bool check_desc(const struct vgk_vcd_desc *desc, struct vgk_error *error) {
    if (desc->color_bits < 1 || desc->color_bits > 8) {
        vgk_fail(error, "cannot write %u bits a color channel", desc->color_bits);
        return vgk_hint(error, "give 1 to 8");
    }
    if (desc->pixel_clock_hz > HALF_SECOND_PS) {
        vgk_fail(error, "a clock of %" PRIu64 " Hz is too fast for steps of 1 ps",
                 desc->pixel_clock_hz);
        return vgk_hint(error, "give at most 500 GHz");
    }
    return true;
}

struct vgk_vcd_writer *vgk_vcd_writer_new(FILE *file, const struct vgk_vcd_desc *desc,
                                          struct vgk_error *error) {
    if (!check_desc(desc, error))
        return nullptr;
    struct vgk_vcd_writer *writer = calloc(1, sizeof *writer);
    if (!writer) {
        vgk_fail_memory(error);
        return nullptr;
    }
    writer->file = file;
    writer->clock = start_clock(desc->pixel_clock_hz);
    writer->with_enable = desc->with_enable;
    writer->rgb_mask = (0xFF00u >> desc->color_bits & 0xFFu) * 0x010101u;
    writer->stamped_ps = NEVER;
    writer->end = writer->buffer;
    fill_tables(writer, desc->color_bits);
    write_header(file, desc);
    return writer;
}

static inline char *put_snippet(char *end, const struct snippet *snippet) {
    memcpy(end, snippet, sizeof *snippet);
    return end + snippet->length;
}

static inline char *put_code(char *end, char code) {
    end[0] = code;
    end[1] = '\n';
    return end + 2;
}

static inline char *put_bit(char *end, bool level, bool unknown, char code) {
    *end = unknown ? 'x' : (char)('0' + level);
    return put_code(end + 1, code);
}

/* The first digits of a time change once in thousands of steps, so they are spelled only then. */
static char *put_whole_time(struct vgk_vcd_writer *writer, char *end, uint64_t time_ps) {
    int length = snprintf(end, STEP_BYTES, "#%" PRIu64 "\n", time_ps);
    writer->prefix_ps = time_ps - time_ps % LOW_DIGITS_SPAN;
    if (writer->prefix_ps) {
        writer->prefix.length = (uint8_t)(length - 9);
        memcpy(writer->prefix.text, end, writer->prefix.length);
    }
    return end + length;
}

static inline char *put_time(struct vgk_vcd_writer *writer, char *end, uint64_t time_ps) {
    if (time_ps == writer->stamped_ps)
        return end;
    writer->stamped_ps = time_ps;
    uint64_t low = time_ps - writer->prefix_ps;
    if (low >= LOW_DIGITS_SPAN || !writer->prefix_ps)
        return put_whole_time(writer, end, time_ps);
    end = put_snippet(end, &writer->prefix);
    memcpy(end, writer->four_digits[(uint32_t)low / 10000], 4);
    memcpy(end + 4, writer->four_digits[(uint32_t)low % 10000], 4);
    end[8] = '\n';
    return end + 9;
}

static inline char *put_edge(struct vgk_vcd_writer *writer, char *end, struct clock *clock) {
    clock->high = !clock->high;
    end = put_bit(put_time(writer, end, clock->edge_ps), clock->high, false, 'C');
    clock->rest += clock->half_rest;
    bool carry = clock->rest >= clock->hz;
    clock->rest -= carry ? clock->hz : 0;
    clock->edge_ps += clock->half_ps + carry;
    return end;
}

static inline char *put_controls(const struct vgk_vcd_writer *writer, char *end, uint32_t levels,
                                 uint32_t changed) {
    if (changed & (VGK_PIN_HSYNC | VGK_PIN_HSYNC_UNKNOWN))
        end = put_bit(end, levels & VGK_PIN_HSYNC, levels & VGK_PIN_HSYNC_UNKNOWN, 'H');
    if (changed & (VGK_PIN_VSYNC | VGK_PIN_VSYNC_UNKNOWN))
        end = put_bit(end, levels & VGK_PIN_VSYNC, levels & VGK_PIN_VSYNC_UNKNOWN, 'V');
    if (changed & VGK_PIN_ENABLE && writer->with_enable)
        end = put_bit(end, levels & VGK_PIN_ENABLE, false, 'E');
    return end;
}

/* Every channel is written, and one that has not changed is overwritten: a picture's changes
 * would defeat the branch predictor. */
static inline char *put_color(const struct vgk_vcd_writer *writer, char *end,
                              const struct vgk_pins *pins, uint32_t changed) {
    for (int channel = 0; channel < 3; channel++) {
        int shift = 16 - 8 * channel;
        unsigned level =
            pins->levels & VGK_PIN_COLOR_UNKNOWN ? UNKNOWN_LEVEL : pins->rgb >> shift & 0xFF;
        char *after = put_code(put_snippet(end, &writer->levels[level]), "RGB"[channel]);
        end += (after - end) * ((changed >> shift & 0xFF) != 0);
    }
    return end;
}

static inline char *put_change(struct vgk_vcd_writer *writer, char *end,
                               const struct vgk_pins *pins) {
    uint32_t levels_changed = writer->started ? pins->levels ^ writer->last.levels : UINT32_MAX;
    uint32_t rgb_changed = (pins->rgb ^ writer->last.rgb) & writer->rgb_mask;
    writer->started = true;
    writer->last = *pins;
    if (!levels_changed && !rgb_changed)
        return end;
    end = put_time(writer, end, pins->time_ticks);
    if (levels_changed)
        end = put_controls(writer, end, pins->levels, levels_changed);
    if (levels_changed & VGK_PIN_COLOR_UNKNOWN)
        rgb_changed = UINT32_MAX;
    return put_color(writer, end, pins, rgb_changed);
}

static bool flush(struct vgk_vcd_writer *writer, const char *end) {
    size_t size = (size_t)(end - writer->buffer);
    writer->end = writer->buffer;
    return fwrite(writer->buffer, 1, size, writer->file) == size;
}

bool vgk_vcd_writer_feed(void *user, const struct vgk_pins *changes, size_t count,
                         struct vgk_error *error) {
    struct vgk_vcd_writer *writer = user;
    /* Local copies stay in registers, whereas any store of a char might change a member. */
    struct clock clock = writer->clock;
    char *end = writer->end;
    for (size_t i = 0; i < count;) {
        if (clock.edge_ps <= changes[i].time_ticks && clock.hz)
            end = put_edge(writer, end, &clock);
        else
            end = put_change(writer, end, &changes[i++]);
        if (end >= writer->buffer + BUFFER_BYTES) {
            if (!flush(writer, end))
                return vgk_fail_errno(error, "waveform", "write");
            end = writer->buffer;
        }
    }
    writer->clock = clock;
    writer->end = end;
    return true;
}

void vgk_vcd_writer_close(struct vgk_vcd_writer *writer) {
    if (!writer)
        return;
    if (writer->started)
        flush(writer, put_time(writer, writer->end, writer->last.time_ticks));
    free(writer);
}
