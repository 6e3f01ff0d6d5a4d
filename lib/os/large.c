#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include "os/large.h"
#include <stdlib.h>
#include <sys/mman.h>

constexpr size_t HUGE_PAGE_BYTES = (size_t)2 << 20;

void *vgk_os_allocate_large(size_t size) {
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE_BYTES / 2) {
        size_t whole = (size + HUGE_PAGE_BYTES / 2) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
        void *block;
        if (posix_memalign(&block, HUGE_PAGE_BYTES, whole > size ? whole : size) != 0)
            return nullptr;
        madvise(block, whole, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
}
