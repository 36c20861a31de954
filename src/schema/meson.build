generated += custom_target('schema_table',
  input: files('compile.py', 'schemas.tsv'),
  output: 'schema_table.c',
  command: [python, '@INPUT0@', '@OUTPUT@', '@INPUT1@'],
)
