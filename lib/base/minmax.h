/* Each evaluates one of its arguments twice. */
#ifndef VGAKIT_BASE_MINMAX_H
#define VGAKIT_BASE_MINMAX_H

#define VGK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VGK_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
