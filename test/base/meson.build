suites += {'base': files('base.c')}

if get_option('b_sanitize') == 'none' and cc.has_function('__libc_malloc')
  shared_module('failing-malloc', 'failing_malloc.c', name_prefix: '')
endif
