hosted_sources += files('image.c', 'png_file.c')
hosted_dependencies += dependency('libpng')
