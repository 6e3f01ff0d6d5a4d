tests_wanted = get_option('tests').disable_auto_if(meson.is_subproject())
check = dependency('check', required: get_option('fuzz') ? true : tests_wanted)
if not check.found()
  subdir_done()
endif

# Each folder adds to these dictionaries, from a name to its source files.
suites = {}      # Check suites, which define test_suite()
fuzzers = {}     # they define LLVMFuzzerTestOneInput(); their cases are in fuzz/cases/NAME
programs = {}    # whole programs that the command-line tests and the benchmarks run

foreach folder : ['base', 'timing', 'draw', 'games', 'image', 'rom', 'wave', 'signal', 'monitor', 'sim']
  subdir(folder)
endforeach

test_dep = declare_dependency(
  dependencies: builtin_dep,
  include_directories: [private_includes, include_directories('.')],
)
suite_main = static_library('suite-main', 'support/main.c', dependencies: [check, test_dep])
replay_main = static_library('replay-main', 'support/replay.c', dependencies: test_dep)

foreach name, sources : suites
  suite = executable('test-' + name, sources, link_with: suite_main, dependencies: [check, test_dep])
  test(name, suite, suite: 'unit', timeout: 120)
endforeach

foreach name, sources : fuzzers
  executable('replay-' + name, sources, link_with: replay_main, dependencies: test_dep)
  if get_option('fuzz')
    executable('fuzz-' + name, sources, dependencies: test_dep, link_args: '-fsanitize=fuzzer')
  endif
endforeach

foreach name, sources : programs
  executable(name, sources, dependencies: test_dep)
endforeach

# The command as it is without SDL2 and giflib. The linker takes these files before the archives'.
executable(
  'vgakit-bare',
  ['../tools/main.c', '../tools/play/window_absent.c', '../lib/image/gif_absent.c', commands_header],
  c_args: tool_arguments,
  include_directories: include_directories('../tools'),
  link_with: tool_objects,
  dependencies: [tool_dependencies, test_dep],
)

# pytest-3 is the system's, and sees the system's modules whichever python3 comes first on PATH.
# A file's tests stay together, so that what they share is built once.
pytest = find_program('pytest-3', 'pytest', required: tests_wanted, disabler: true)
test(
  'command-line',
  pytest,
  args: ['-n', 'auto', '--dist', 'loadfile', meson.current_source_dir() / 'cli'],
  env: {'VGAKIT_BUILD': meson.project_build_root()},
  suite: 'cli',
  is_parallel: false,
  verbose: true,
  timeout: 900,
)
