/* Units of time and rates, as waveform files spell them. */
#ifndef VGAKIT_WAVE_UNITS_H
#define VGAKIT_WAVE_UNITS_H

#include "base/text.h"

/* The power of ten of a unit from "s" to "fs", or from "seconds" to "femtoseconds". */
bool vgk_time_unit(struct vgk_span unit, int *exponent);

/* A rate such as "24 MHz" or "24000000", or 0 where the text is none. */
double vgk_rate_hz(struct vgk_span text);

#endif
