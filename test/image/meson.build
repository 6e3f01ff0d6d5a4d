suites += {'colors': files('colors.c')}
fuzzers += {'png': files('../fuzz/png.c')}
