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

# giflib itself ships no pkg-config file.
giflib = cc.find_library('gif', has_headers: 'gif_lib.h', required: get_option('gif'))
if giflib.found()
  hosted_sources += files('gif.c', 'gif_frame.c', 'gif_stream.c')
  hosted_dependencies += giflib
else
  hosted_sources += files('gif_absent.c')
endif
