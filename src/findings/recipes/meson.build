recipe_scripts = files(
  'convert_opset.py', 'convert_to_float32.py', 'drop_unused_opsets.py', 'drop_weight_inputs.py',
  'embed_external_data.py', 'fix_dimensions.py', 'fold_batch_normalization.py', 'lower_ir_version.py',
  'remove_stale_declarations.py', 'sort_nodes.py',
)

generated += custom_target('recipe_scripts',
  input: recipe_scripts,
  output: 'recipe_scripts.c',
  command: [python, files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
