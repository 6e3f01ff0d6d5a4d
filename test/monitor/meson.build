rig = files('rig.c')
suites += {
  'monitor-faults': [rig, files('faults.c')],
  'monitor-conditions': [rig, files('conditions.c')],
  'compare': files('compare.c'),
}
fuzzers += {'monitor': files('../fuzz/monitor.c')}
