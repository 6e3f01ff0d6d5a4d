project('beam', 'c')

# Takes an installed vgakit, or else builds the one in subprojects/vgakit. For the monitor and the
# file formats, ask for 'vgakit' and leave out core_only.
core = dependency('vgakit-core', fallback: 'vgakit', default_options: ['core_only=true'])

executable('beam', 'beam.c', dependencies: core)
