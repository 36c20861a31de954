install_data('../schemas/policy.schema.json', install_dir: get_option('datadir') / 'onnx-audit')

# The manual page and the completions are made from what the program says of itself, so that each flag stands once.
if meson.is_cross_build()
  warning('A cross build cannot run the program, so it has no manual page and no completions.')
  subdir_done()
endif

custom_target('manual',
  input: 'generate.py',
  output: ['onnx-audit.1', 'onnx-audit', '_onnx-audit'],
  command: [python, '-B', '@INPUT@', '--man', '@OUTPUT0@', '--bash', '@OUTPUT1@', '--zsh', '@OUTPUT2@', program],
  depend_files: ['usage.py', 'man_page.py', 'completions.py', 'completion.bash', 'completion.zsh'],
  install: true,
  install_dir: [
    get_option('mandir') / 'man1',
    get_option('datadir') / 'bash-completion/completions',
    get_option('datadir') / 'zsh/site-functions',
  ],
)
