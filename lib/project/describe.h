/* The fields that a project's templates use. */
#ifndef VGAKIT_PROJECT_DESCRIBE_H
#define VGAKIT_PROJECT_DESCRIBE_H

#include "hdl/fields.h"
#include "project/plan.h"

/* The fields start as {}, and then point into the plan. */
void vgk_plan_describe(const struct vgk_plan *plan, const char *folder_name,
                       struct vgk_fields *fields);

#endif
