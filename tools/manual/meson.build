# The man pages and the completions are made from the --help of the command just built.
man_wanted = get_option('man').require(
  meson.can_run_host_binaries(),
  error_message: 'the man pages come from running vgakit, which a cross build cannot do',
)
scdoc = find_program('scdoc', required: man_wanted, native: true)
if not meson.can_run_host_binaries()
  subdir_done()
endif

if scdoc.found()
  pages = ['vgakit.1']
  foreach command : commands
    pages += 'vgakit-@0@.1'.format(command)
  endforeach
  custom_target(
    'man-pages',
    output: pages,
    command: [python, '-B', files('man_pages.py'), vgakit, scdoc, '@OUTDIR@'],
    depend_files: files('help_text.py'),
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

foreach shell, place : {
  'bash': ['vgakit', 'bash-completion/completions'],
  'zsh': ['_vgakit', 'zsh/site-functions'],
}
  custom_target(
    shell + '-completion',
    input: 'completion.@0@.in'.format(shell),
    output: place[0],
    command: [python, '-B', files('completion.py'), vgakit, shell, '@INPUT@'],
    depend_files: files('help_text.py'),
    capture: true,
    install: true,
    install_dir: get_option('datadir') / place[1],
  )
endforeach
