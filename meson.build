project(
  'vgakit',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  # c2x is C23, by the only name that Meson 1.0 has for it.
  default_options: ['c_std=c2x', 'buildtype=release', 'warning_level=2', 'default_library=both'],
)

cc = meson.get_compiler('c')
python = import('python').find_installation()

# The core uses no C23 feature, so that the older compilers of firmware toolchains build it.
hosted = not get_option('core_only')
least_version = {'gcc': '16', 'clang': '22'}.get(cc.get_id(), '0')
if hosted and cc.version().version_compare('<' + least_version)
  error('vgakit needs GCC 16 or Clang 22: set up a new build folder with CC naming one of them')
endif

add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-D_FILE_OFFSET_BITS=64',
  cc.get_supported_arguments(
    '-ftree-vectorize', # at -O2, as distributions build, GCC would leave pixel loops scalar
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wno-format-truncation',
  ),
  language: 'c',
)

# A fuzzer steers by the coverage of all the code, and needs sanitizers to see most faults.
if get_option('fuzz')
  if not cc.has_argument('-fsanitize=fuzzer-no-link')
    error('-Dfuzz=true needs Clang: set up a new build folder with CC=clang-22')
  endif
  fuzzing = ['-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all']
  if get_option('b_sanitize') == 'none'
    fuzzing += '-fsanitize=address,undefined'
  endif
  add_project_arguments(fuzzing, '-g1', language: 'c')
  # Clang links the sanitizers' functions into programs alone, so a shared library must go without.
  add_project_link_arguments(fuzzing, cc.get_supported_link_arguments('-Wl,-z,undefs'), language: 'c')
endif

subdir('lib')
if hosted
  subdir('tools')
  subdir('test')
endif
