/* What a vendor's wizard generates, where its source is missing: known by its ports, and set up
 * from Vivado's .xci where there is one. */
#ifndef VGAKIT_SIM_BLOCKS_H
#define VGAKIT_SIM_BLOCKS_H

#include "sim/design.h"

/* blocks.c: the first connection to a port of one of these names, or nullptr. */
const struct connection *vgk_port_among(const struct instance *instance, const char *names);

/* block_settings.c. A file that is not there is nullptr, and a setting "" or 0. */
struct source *vgk_block_file(struct design *design, const char *module, const char *extension);
struct source *vgk_block_settings(struct design *design, const char *module);
const char *vgk_block_setting(struct design *design, struct source *xci, const char *key);
double vgk_block_number(struct design *design, struct source *xci, const char *key);

/* block_memory.c */
const char *vgk_memory_block_text(struct design *design, const struct instance *instance);

/* block_clock.c */
enum wizard_port { PORT_OTHER, PORT_IN, PORT_OUT, PORT_RESET, PORT_LOCKED };
enum wizard_port vgk_wizard_role(const char *port);
bool vgk_is_wizard(struct design *design, const struct instance *instance);
const char *vgk_wizard_text(struct design *design, const struct instance *instance);

#endif
