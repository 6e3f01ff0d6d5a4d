public_includes = include_directories('include')
private_includes = include_directories('.', 'include')

# Each folder adds to these.
core_sources = []
hosted_sources = []
hosted_dependencies = []
hosted_arguments = []

foreach folder : ['timing', 'draw', 'games']
  subdir(folder)
endforeach

# The objects are compiled once, for the installed libraries, the command and the tests alike.
core_objects = static_library(
  'core-objects',
  core_sources,
  include_directories: private_includes,
  gnu_symbol_visibility: 'hidden',
)
core_library = library(
  'vgakit-core',
  objects: core_objects.extract_all_objects(recursive: false),
  version: meson.project_version(),
  install: true,
)
vgakit_core_dep = declare_dependency(link_with: core_library, include_directories: public_includes)
meson.override_dependency('vgakit-core', vgakit_core_dep)

pkgconfig = import('pkgconfig')
pkgconfig.generate(core_library, description: 'VGA modes, beam and renderers, with no heap or stdio')
install_subdir('include/vgakit', install_dir: get_option('includedir'))

if not hosted
  subdir_done()
endif

foreach folder : [
  'os', 'base', 'image', 'rom', 'hdl', 'project', 'wave', 'signal', 'monitor', 'probe', 'sim',
  'play',
]
  subdir(folder)
endforeach

hosted_objects = static_library(
  'hosted-objects',
  hosted_sources,
  c_args: hosted_arguments,
  dependencies: hosted_dependencies,
  include_directories: private_includes,
  gnu_symbol_visibility: 'hidden',
)
hosted_library = library(
  'vgakit',
  objects: hosted_objects.extract_all_objects(recursive: false),
  link_with: core_library,
  dependencies: hosted_dependencies,
  version: meson.project_version(),
  install: true,
)
vgakit_dep = declare_dependency(link_with: hosted_library, dependencies: vgakit_core_dep)
meson.override_dependency('vgakit', vgakit_dep)
pkgconfig.generate(
  hosted_library,
  requires: core_library,
  description: 'Sprite ROMs, waveform readers and a virtual VGA monitor',
  variables: {'vpi': '${libdir}/vgakit/vgakit.vpi'},
)

# Links both libraries into a program, which then starts without looking for them.
builtin_dep = declare_dependency(
  link_with: [hosted_objects, core_objects],
  dependencies: hosted_dependencies,
  include_directories: public_includes,
)
