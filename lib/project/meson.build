hosted_sources += files('create.c', 'describe.c', 'plan.c', 'ports.c')
