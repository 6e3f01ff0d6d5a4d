fuzzers += {'design': files('../fuzz/design.c')}
