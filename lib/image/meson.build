hosted_sources += files(
  'color_format.c',
  'histogram.c',
  'image.c',
  'image_edit.c',
  'levels.c',
  'nearest.c',
  'png_file.c',
  'quantize.c',
  'reduce.c',
)
hosted_dependencies += dependency('libpng')
