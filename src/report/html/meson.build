# The scripts are joined in this order, which puts each after those that it imports.
page_scripts = files(
  'dom.js', 'format.js', 'model.js', 'table.js', 'listing.js', 'tooltip.js', 'cursor.js', 'tree.js', 'squarify.js',
  'tiles.js', 'treemap.js', 'activations.js', 'deployment.js', 'figures.js', 'summary.js', 'tensors.js', 'weights.js',
  'chooser.js', 'main.js',
)

generated += custom_target('page_text',
  input: ['embed.py', 'page.html', 'page.css', page_scripts],
  output: 'page_text.c',
  command: [python, '@INPUT@', '--output', '@OUTPUT@'],
)
