hosted_sources += files(
  'color_format.c',
  'histogram.c',
  'image.c',
  'image_edit.c',
  'levels.c',
  'nearest.c',
  'png_file.c',
  'quantize.c',
  'recording.c',
)
hosted_dependencies += dependency('libpng')

cgif = dependency('cgif', version: '>=0.2.0', required: get_option('gif'))
if cgif.found()
  hosted_sources += files('gif.c', 'gif_frame.c')
  hosted_dependencies += cgif
else
  hosted_sources += files('gif_absent.c')
endif
