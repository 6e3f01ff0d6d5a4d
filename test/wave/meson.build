foreach name : ['vcd', 'table', 'sigrok']
  fuzzers += {name: files('../fuzz' / name + '.c', '../fuzz/waveform.c')}
endforeach
suites += {'wave': files('reading.c'), 'pinout': files('pinout.c')}
programs += {'time-wave': files('../bench/time_wave.c')}
