tool_sources += files('report_json.c', 'verdict.c')
