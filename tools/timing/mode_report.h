/* Modes as text and as JSON. */
#ifndef VGAKIT_TOOLS_MODE_REPORT_H
#define VGAKIT_TOOLS_MODE_REPORT_H

#include <jansson.h>
#include <vgakit/mode_file.h>

void mode_print(const struct vgk_timing_desc *desc);
void mode_print_list(void);

/* nullptr when memory runs out. */
json_t *mode_json(const struct vgk_timing_desc *desc);
json_t *mode_json_list(void);

#endif
