/* What a Check suite provides, and a seeded generator for property tests. */
#ifndef VGAKIT_TEST_SUITE_H
#define VGAKIT_TEST_SUITE_H

#include <check.h>
#include <stdint.h>

/* Adds the file's tests. */
void test_suite(TCase *tests);

/* SplitMix64. */
static inline uint64_t random_next(uint64_t *state) {
    uint64_t mixed = (*state += 0x9E3779B97F4A7C15u);
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
    return mixed ^ mixed >> 31;
}

/* From min to max inclusive. */
static inline int random_between(uint64_t *state, int min, int max) {
    return min + (int)(random_next(state) % (uint64_t)(max - min + 1));
}

#endif
