# The scripts are joined in this order, which puts each after those that it imports.
page_scripts = files(
  'dom.js', 'format.js', 'model.js', 'tree.js', 'squarify.js', 'tooltip.js', 'treemap.js', 'activations.js',
  'summary.js', 'weights.js', 'main.js',
)

generated += custom_target('page_text',
  input: ['embed.py', 'page.html', 'page.css', page_scripts],
  output: 'page_text.c',
  command: [python, '@INPUT@', '--output', '@OUTPUT@'],
)
