#include <time.h>
#include <unistd.h>
#include <vgakit/os.h>

bool vgk_os_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool vgk_os_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

double vgk_os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
