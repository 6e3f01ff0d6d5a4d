#include "base/template.h"
#include "base/text.h"
#include "support/suite.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>
#include <vgakit/units.h>

static struct vgk_error error;

static const struct {
    const char *text;
    uint64_t value; /* 0 for a refusal */
} frequencies[] = {{"25.175MHz", 25175000},
                   {"25.175 mhz", 25175000},
                   {"25175000", 25175000},
                   {"1e8", 100000000},
                   {".5kHz", 500},
                   {"25.1748251748MHz", 25174825},
                   {"25.MHz", 25000000},
                   {"+1MHz", 0},
                   {".MHz", 0},
                   {"25,175MHz", 0},
                   {"-1MHz", 0},
                   {"0", 0},
                   {"MHz", 0},
                   {"1e30", 0},
                   {"5ms", 0}},
  times[] = {{"16.7ms", 16700000000},
             {"4.2S", 4200000000000},
             {"1.5min", 90000000000000},
             {"0.0015ns", 2},
             {"0.66666666666666666666min", 40000000000000},
             {"1.8e7s", UINT64_C(18000000000000000000)},
             {"12", 0},
             {"1e9s", 0}};

START_TEST(frequencies_are_exact) {
    uint64_t hz = 0;
    ck_assert(vgk_parse_hz(frequencies[_i].text, &hz, &error) == (frequencies[_i].value != 0));
    ck_assert(frequencies[_i].value ? hz == frequencies[_i].value : error.hint[0] != '\0');
}
END_TEST

START_TEST(times_are_exact) {
    uint64_t ps = 0;
    ck_assert(vgk_parse_time_ps(times[_i].text, &ps, &error) == (times[_i].value != 0));
    ck_assert(times[_i].value ? ps == times[_i].value : error.hint[0] != '\0');
}
END_TEST

START_TEST(a_leading_zero_is_not_octal) {
    int64_t value;
    ck_assert(vgk_parse_int("010", 0, 99, &value, &error) && value == 10);
    ck_assert(vgk_parse_int("0x10", 0, 99, &value, &error) && value == 16);
    ck_assert(!vgk_parse_int("100", 0, 99, &value, &error));
    ck_assert(!vgk_parse_int("", 0, 99, &value, &error));
}
END_TEST

START_TEST(errors_gain_a_place_and_carry_no_escapes) {
    vgk_fail(&error, "bad '%s'", "\033[2J");
    vgk_hint(&error, "mend it");
    vgk_fail_at(&error, "a.mem:%d", 3);
    ck_assert_str_eq(error.message, "a.mem:3: bad '?[2J'");
    ck_assert_str_eq(error.hint, "mend it");
}
END_TEST

START_TEST(lines_end_in_any_way) {
    static const char saved[] = "\xEF\xBB\xBF"
                                "a\r\nb\rc\n\nd";
    struct vgk_span text, line;
    ck_assert(vgk_text_open("file", saved, strlen(saved), &text, &error));
    for (const char *const *word = (const char *[]){"A", "b", "c", "", "d", nullptr}; *word; word++)
        ck_assert(vgk_text_next_line(&text, &line) && vgk_span_is(line, *word));
    ck_assert(!vgk_text_next_line(&text, &line));
    ck_assert(!vgk_text_open("file", "\xFF\xFEx", 3, &text, &error));
}
END_TEST

static const char *const names[][2] = {
    {"iVGARed_10", "i VGA Red 10 "},
    {"RSTn", "RST n "},
    {"btnC", "btn C "},
    {"HSync", "H Sync "},
    {"\\a$b[3]", "a b 3 "},
    {"CLK100MHZ", "CLK 100 MHZ "},
    {"__", ""},
    {"gr\xC3\xBCn", "gr\xC3\xBCn "},
};

START_TEST(names_part_into_words) {
    char words[64] = "", *at = words;
    for (struct vgk_span name = vgk_span_of(names[_i][0]), word; vgk_name_next_word(&name, &word);)
        at += sprintf(at, "%.*s ", (int)vgk_span_size(word), word.start);
    ck_assert_str_eq(words, names[_i][1]);
}
END_TEST

static void fill_row(const void *data, size_t index, struct vgk_field *fields, char *scratch) {
    snprintf(scratch, VGK_ROW_SCRATCH_BYTES, "%s%zu", (const char *)data, index);
    fields[0] = VGK_TEXT("pin", scratch);
    fields[1] = VGK_NUMBER("later", index > 0);
}

START_TEST(templates_fill_in_and_leave_values_alone) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    vgk_template_write(file,
                       "always @(posedge @name@) $@ @none@\n"
                       "  @if off@\nno\n  @else@\nyes\n  @end@\n"
                       "@each rows@@if later@, @end@@pin@=@width@@end@;\n",
                       (struct vgk_field[]){VGK_TEXT("name", "@width@"),
                                            VGK_NUMBER("width", 12),
                                            VGK_NUMBER("off", false),
                                            VGK_ROWS("rows", 2, fill_row, "r"),
                                            {}});
    fclose(file);
    ck_assert_str_eq(text, "always @(posedge @width@) $@ @none@\nyes\nr0=12, r1=12;\n");
    free(text);
}
END_TEST

START_TEST(a_program_gets_its_arguments_as_text) {
    struct vgk_process process;
    struct vgk_process_desc desc = {.argv = (const char *[]){"echo", "$(a); b", nullptr},
                                    .read_output = true};
    char line[32];
    ck_assert(vgk_process_start(&process, &desc, &error));
    ck_assert_str_eq(fgets(line, sizeof line, process.output), "$(a); b\n");
    ck_assert_int_eq(vgk_process_wait(&process), 0);

    desc = (struct vgk_process_desc){.argv = (const char *[]){"vgakit-absent", nullptr},
                                     .package = "some-package"};
    ck_assert(!vgk_process_start(&process, &desc, &error));
    ck_assert_str_eq(error.hint, "install the package some-package");
}
END_TEST

START_TEST(an_endless_file_is_refused_at_the_limit) {
    struct vgk_bytes bytes;
    ck_assert(!vgk_os_read_file("/dev/zero", 1 << 20, &bytes, &error));
    ck_assert_str_eq(error.message, "/dev/zero: larger than the limit of 1 MiB");
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, frequencies_are_exact, 0, VGK_COUNT(frequencies));
    tcase_add_loop_test(tests, times_are_exact, 0, VGK_COUNT(times));
    tcase_add_test(tests, a_leading_zero_is_not_octal);
    tcase_add_test(tests, errors_gain_a_place_and_carry_no_escapes);
    tcase_add_test(tests, lines_end_in_any_way);
    tcase_add_loop_test(tests, names_part_into_words, 0, VGK_COUNT(names));
    tcase_add_test(tests, templates_fill_in_and_leave_values_alone);
    tcase_add_test(tests, a_program_gets_its_arguments_as_text);
    tcase_add_test(tests, an_endless_file_is_refused_at_the_limit);
}
