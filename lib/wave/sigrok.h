#ifndef VGAKIT_WAVE_SIGROK_H
#define VGAKIT_WAVE_SIGROK_H

#include "wave/source.h"
#include "wave/zip.h"

/* The archive is the source's stream. Where it is no sigrok session, no signal is declared. */
bool vgk_sigrok_open(struct vgk_source *source, struct vgk_zip *zip, struct vgk_error *error);

#endif
