/* Follows a scope's video pins through the simulation, and feeds a verdict's monitor. */
#ifndef VGAKIT_TOOLS_VPI_WATCH_H
#define VGAKIT_TOOLS_VPI_WATCH_H

#include "check/verdict.h"
#include "vpi_scope.h"

struct watch;

/* The scope and the verdict must outlive the watch. If the monitor fails, the simulation ends. */
struct watch *watch_start(const struct scope *scope, struct verdict *verdict,
                          struct vgk_error *error);

/* At the end of the simulation: feeds what is left, and frees the watch. */
bool watch_finish(struct watch *watch, struct vgk_error *error);

#endif
