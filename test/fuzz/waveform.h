/* Bytes are either refused with a message and a hint, or give pin states in the order of time. */
#ifndef VGAKIT_TEST_FUZZ_WAVEFORM_H
#define VGAKIT_TEST_FUZZ_WAVEFORM_H

#include "support/fuzz.h"

void fuzz_waveform(const uint8_t *data, size_t size);

#endif
