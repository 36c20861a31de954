includes = include_directories('.', '../include', '../proto')

sources_by_folder = {
  'base': [
    'arena.c', 'error.c', 'file.c', 'glob.c', 'hash.c', 'intern.c', 'parallel.c', 'path.c', 'printable.c', 'sink.c',
    'spelling.c', 'str.c', 'units.c', 'vec.c',
  ],
  'dtype': [
    'coding.c', 'compare.c', 'dtype.c', 'names.c',
  ],
  'model': [
    'model.c', 'shape.c', 'storage.c', 'type.c',
  ],
  'load': [
    'attributes.c', 'declarations.c', 'diagnose.c', 'external.c', 'field_records.c', 'functions.c', 'graphs.c',
    'link.c', 'load.c', 'message_layout.c', 'names.c', 'payload.c', 'pointer_file.c', 'skeleton.c', 'source.c',
    'strings.c', 'weights.c', 'wire.c',
  ],
  'schema': [
    'formal.c', 'schema.c',
  ],
  'analysis/diff': [
    'contents.c', 'diff.c', 'elements.c', 'gate.c', 'pairs.c',
  ],
  'analysis/shapes': [
    'activations.c', 'arithmetic.c', 'binder.c', 'demand.c', 'dims.c', 'engine.c', 'expression.c', 'fact.c',
    'liveness.c', 'op_attention.c', 'op_control.c', 'op_create.c', 'op_elementwise.c', 'op_gather.c', 'op_layout.c',
    'op_loop.c', 'op_matmul.c', 'op_ml.c', 'op_pattern.c', 'op_reduce.c', 'op_resize.c', 'op_sequence.c',
    'op_slice.c', 'op_window.c', 'settle.c', 'shapes.c', 'step.c', 'table.c', 'weights.c',
  ],
  'analysis/size': [
    'external.c', 'footprint.c', 'interface.c', 'projection.c', 'quantizable.c', 'totals.c', 'weight_use.c',
  ],
  'analysis/types': [
    'breach.c', 'calls.c', 'control.c', 'flow.c', 'infer.c', 'operator_checks.c', 'operator_rules.c', 'operators.c',
    'order.c', 'resolve.c', 'types.c',
  ],
  'analysis/values': [
    'effect.c', 'lanes.c', 'lanes_avx2.c', 'narrowing.c', 'passed.c', 'reading.c', 'scan_plan.c', 'scans.c',
    'stats.c', 'uses.c',
  ],
  'findings': [
    'catalogue.c', 'finding.c', 'groups.c',
  ],
  'policy': [
    'builtin.c', 'document.c', 'document_read.c', 'encoding.c', 'layer.c', 'layer_dtypes.c', 'layer_limits.c',
    'layer_waivers.c', 'operand_types.c', 'operators.c', 'operators_read.c', 'policy.c', 'runtime.c',
  ],
  'rules': [
    'context.c', 'dtypes.c', 'kernels.c', 'limits.c', 'limits_unjudged.c', 'nodes.c', 'nodes_declarations.c',
    'nodes_objection.c', 'nodes_signatures.c', 'nodes_structure.c', 'nodes_unresolved.c', 'nodes_wording.c',
    'operators.c', 'storage.c', 'values.c', 'versions.c',
  ],
  'audit': [
    'audit.c', 'baseline.c', 'baseline_file.c', 'blind_spots.c', 'extent.c', 'fingerprint.c', 'places.c', 'triage.c',
    'verdict.c', 'waivers.c', 'waivers_index.c',
  ],
  'report': [
    'diff.c', 'diff_json.c', 'digest.c', 'findings_format.c', 'github.c', 'gitlab.c', 'json.c', 'json_stream.c',
    'junit.c', 'list.c', 'markdown.c', 'mlir.c', 'reference.c', 'report.c', 'sarif.c', 'size.c', 'size_csv.c',
    'size_formats.c', 'size_json.c', 'size_summary.c', 'size_text.c', 'summary.c', 'table.c', 'text.c',
    'text_groups.c', 'values.c', 'values_text.c',
  ],
  'report/html': [
    'page.c',
  ],
  'api': [
    'audit.c', 'dtype.c', 'model.c', 'policy.c',
  ],
  'cli': [
    'check_bindings.c', 'command_check.c', 'command_diff.c', 'command_list.c', 'command_reference.c',
    'command_size.c', 'command_values.c', 'commands.c', 'describe.c', 'destinations.c', 'discover.c', 'flags.c',
    'help.c', 'main.c', 'operand.c', 'options.c', 'output_file.c', 'outputs.c', 'policies.c', 'policy_warnings.c',
    'run.c', 'terminal.c',
  ],
}

core_sources = []
cli_sources = []
foreach folder, names : sources_by_folder
  foreach name : names
    if folder == 'cli'
      cli_sources += files(folder / name)
    else
      core_sources += files(folder / name)
    endif
  endforeach
endforeach

core = static_library('core', core_sources, generated,
  include_directories: includes,
  dependencies: headers,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
core_dependency = declare_dependency(
  link_with: core,
  sources: proto_sources[1],
  include_directories: includes,
  dependencies: libraries,
)
