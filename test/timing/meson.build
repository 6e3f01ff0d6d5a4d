fuzzers += {'modeline': files('../fuzz/modeline.c')}
