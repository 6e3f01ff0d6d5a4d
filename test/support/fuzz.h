/* What a fuzz target provides. */
#ifndef VGAKIT_TEST_FUZZ_H
#define VGAKIT_TEST_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
