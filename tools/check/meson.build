tool_sources += files('report_json.c', 'verdict.c')
if import('fs').exists('../../lib/wave/wave.c')
  commands += 'check'
  tool_sources += files('check.c')
endif
