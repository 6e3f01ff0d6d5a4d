suites += {'logic': files('logic.c'), 'renderers': files('renderers.c')}
programs += {'example-starfield': files('../../examples/starfield.c')}
