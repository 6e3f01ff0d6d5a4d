/* Preloaded into a program on glibc, this makes its FAIL_AT'th allocation fail, counting from 1.
 * With INTERRUPT set, the program gets Ctrl-C there instead. Without FAIL_AT, it prints how many
 * there were. Calls such as strdup and fopen allocate through these too. */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static atomic_long allocations;
static long fail_at;
static bool interrupts;

[[gnu::constructor]] static void start(void) {
    const char *text = getenv("FAIL_AT");
    fail_at = text ? strtol(text, nullptr, 10) : 0;
    interrupts = getenv("INTERRUPT") != nullptr;
    if (interrupts)
        signal(SIGINT, SIG_DFL); /* a shell makes background jobs ignore it */
    allocations = 0;
    unsetenv("LD_PRELOAD"); /* the programs that it starts are not under test */
}

[[gnu::destructor]] static void end(void) {
    if (!fail_at)
        fprintf(stderr, "allocations: %ld\n", allocations);
}

static bool fails(void) {
    if (++allocations != fail_at)
        return false;
    if (interrupts)
        kill(getpid(), SIGINT); /* not raise: this thread may block it */
    errno = ENOMEM;
    return !interrupts;
}

void *malloc(size_t size) {
    return fails() ? nullptr : real_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return fails() ? nullptr : real_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return fails() ? nullptr : real_realloc(ptr, size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size) {
    void *block = fails() ? nullptr : real_memalign(alignment, size);
    if (!block)
        return ENOMEM;
    *memptr = block;
    return 0;
}
