fuzzers += {'design': files('../fuzz/design.c'), 'netlist': files('../fuzz/netlist.c')}
