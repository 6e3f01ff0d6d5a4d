/* The monitor's report as JSON. */
#ifndef VGAKIT_TOOLS_REPORT_JSON_H
#define VGAKIT_TOOLS_REPORT_JSON_H

#include "cli.h"
#include <vgakit/pins.h>
#include <vgakit/report.h>

json_t *report_json(const struct vgk_report *report, const struct vgk_pin_names *chosen);

#endif
