/* Memory for megabytes of data. */
#ifndef VGAKIT_OS_LARGE_H
#define VGAKIT_OS_LARGE_H

#include <stddef.h>

/* Like malloc, and released with free. A large block asks for huge pages, which take a fraction of
 * the time to touch first. */
void *vgk_os_allocate_large(size_t size);

#endif
