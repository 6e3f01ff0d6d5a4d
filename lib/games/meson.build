core_sources += files(
  'mole.c',
  'osmosis.c',
  'player.c',
  'ship.c',
  'snake.c',
  'snake_board.c',
  'system.c',
)

if not hosted
  subdir_done()
endif

# What playing a system needs of the hosted library: scripts and art in, frames, sound and pins out.
hosted_sources += files('../play/pins.c', '../play/playback.c', '../play/sprite_file.c')
hosted_sources += files('../base/script.c', '../image/recording.c', '../os/library.c')
hosted_dependencies += cc.find_library('dl', required: false)

cgif = dependency('cgif', version: '>=0.2.0', required: get_option('gif'))
if cgif.found()
  hosted_sources += files('../image/gif.c', '../image/gif_frame.c')
  hosted_dependencies += cgif
else
  hosted_sources += files('../image/gif_absent.c')
endif
