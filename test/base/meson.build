suites += {'base': files('base.c')}
