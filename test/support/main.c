#include "support/suite.h"
#include <stdlib.h>
#include <vgakit/path.h>

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 0 ? vgk_path_name(argv[0]) : "suite");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 100);
    test_suite(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
