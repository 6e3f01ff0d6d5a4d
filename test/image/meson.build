suites += {'colors': files('colors.c')}
