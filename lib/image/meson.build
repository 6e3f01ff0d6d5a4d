hosted_sources += files(
  'color_format.c',
  'histogram.c',
  'image.c',
  'image_edit.c',
  'levels.c',
  'nearest.c',
  'png_file.c',
  'quantize.c',
)
hosted_dependencies += dependency('libpng')
