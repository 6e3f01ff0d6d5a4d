commands += 'check'
tool_sources += files('check.c', 'report_json.c', 'verdict.c')
