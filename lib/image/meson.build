hosted_sources += files('color_format.c', 'image.c', 'png_file.c')
hosted_dependencies += dependency('libpng')
