includes = include_directories('.', '../include', '../proto')

sources_by_folder = {
  'base': [
    'arena.c', 'error.c', 'file.c', 'glob.c', 'hash.c', 'intern.c', 'memory.c', 'number_text.c', 'parallel.c', 'path.c',
    'printable.c', 'sink.c', 'spelling.c', 'str.c', 'vec.c',
  ],
  'dtype': [
    'coding.c', 'compare.c', 'dtype.c', 'names.c',
  ],
  'model': [
    'model.c', 'shape.c', 'storage.c', 'type.c', 'type_set.c',
  ],
  'load': [
    'attributes.c', 'declarations.c', 'diagnose.c', 'external.c', 'field_records.c', 'functions.c', 'graphs.c',
    'link.c', 'load.c', 'message_layout.c', 'names.c', 'nodes.c', 'payload.c', 'pointer_file.c', 'skeleton.c',
    'source.c', 'strings.c', 'weights.c', 'wire.c',
  ],
  'schema': [
    'schema.c',
  ],
  'findings': [
    'catalogue.c', 'finding.c', 'groups.c', 'recipes.c',
  ],
  'graph': [
    'abstract_value.c', 'dims.c', 'fault.c', 'schema_check.c', 'types.c', 'value_store.c', 'view.c',
  ],
  'ops': [
    'quantizable.c', 'registry.c',
  ],
  'ops/families': [
    'attention.c', 'control.c', 'create.c', 'elementwise.c', 'gather.c', 'layout.c', 'matmul.c', 'ml.c',
    'normalization.c', 'quantize.c', 'recurrent.c', 'reduce.c', 'resize.c', 'sequence.c', 'signal.c', 'slice.c',
    'text.c', 'training.c', 'window.c',
  ],
  'ops/passes': [
    'cleaned.c', 'flatten.c', 'passes.c', 'patterns.c', 'rewrite.c',
  ],
  'ops/rule': [
    'arithmetic.c', 'attribute_rule.c', 'pattern.c', 'scale_rule.c', 'shape_rule.c', 'type_rule.c',
  ],
  'analysis': [
    'analysis.c', 'attribute_arguments.c', 'folding.c', 'uses.c',
  ],
  'analysis/diff': [
    'contents.c', 'diff.c', 'drift.c', 'elements.c', 'gate.c', 'pairs.c',
  ],
  'analysis/shapes': [
    'activations.c', 'binder.c', 'control.c', 'demand.c', 'engine.c', 'expression.c', 'liveness.c', 'loop.c',
    'record.c', 'shapes.c',
  ],
  'analysis/size': [
    'buffers.c', 'external.c', 'fit.c', 'footprint.c', 'interface.c', 'memory.c', 'parameters.c', 'projection.c',
    'totals.c',
  ],
  'analysis/types': [
    'calls.c', 'control.c', 'infer.c', 'order.c', 'outputs.c', 'resolve.c', 'ties.c',
  ],
  'analysis/values': [
    'checksum.c', 'duplicates.c', 'effect.c', 'lanes.c', 'narrowing.c', 'reading.c', 'scan_plan.c', 'scans.c',
    'stats.c', host_machine.cpu_family() == 'x86_64' ? 'lanes_avx2.c' : 'lanes_other.c',
  ],
  'policy': [
    'builtin.c', 'encoding.c', 'parent.c', 'policy.c', 'policy_set.c',
  ],
  'policy/kernels': [
    'operators.c', 'read.c', 'read_conditions.c',
  ],
  'policy/keys': [
    'dtypes.c', 'layer.c', 'limits.c', 'runtime.c', 'scope.c', 'table.c', 'waivers.c',
  ],
  'policy/yaml': [
    'document.c', 'read.c',
  ],
  'rules': [
    'context.c', 'cures.c',
  ],
  'rules/file': [
    'storage.c',
  ],
  'rules/spec': [
    'damage.c', 'declarations.c', 'nodes.c', 'quantization.c', 'schema_wording.c', 'schemas.c', 'signatures.c',
    'structure.c', 'unresolved.c', 'value_faults.c',
  ],
  'rules/target': [
    'dtypes.c', 'judge.c', 'kernels.c', 'limits.c', 'limits_unjudged.c', 'operator_wording.c', 'operators.c',
    'partitions.c', 'predicates.c', 'reach.c', 'runtime_faults.c', 'values.c', 'versions.c',
  ],
  'audit': [
    'blind_spots.c', 'fingerprint.c', 'repository_paths.c', 'run.c', 'run_coverage.c', 'triage.c', 'verdict.c',
  ],
  'audit/baseline': [
    'baseline.c', 'file.c',
  ],
  'audit/waivers': [
    'match.c', 'waivers.c',
  ],
  'report': [
    'formats.c', 'report.c',
  ],
  'report/check': [
    'annotation_list.c', 'github.c', 'gitlab.c', 'json.c', 'junit.c', 'markdown.c', 'placement.c', 'quiet.c', 'sarif.c',
    'summary.c', 'text.c', 'text_groups.c', 'text_releases.c', 'writer.c',
  ],
  'report/diff': [
    'changes.c', 'diff.c', 'folder_cells.c', 'folders.c', 'json.c',
  ],
  'report/html': [
    'page.c',
  ],
  'report/list': [
    'list.c', 'mlir.c',
  ],
  'report/reference': [
    'reference.c',
  ],
  'report/size': [
    'csv.c', 'deployment.c', 'duplicates.c', 'json.c', 'parts.c', 'size.c', 'summary.c', 'text.c',
  ],
  'report/values': [
    'text.c', 'values.c',
  ],
  'report/writer': [
    'json_stream.c', 'markup.c', 'table.c',
  ],
  'command': [
    'bindings.c', 'check.c', 'diff.c', 'flags.c', 'list.c', 'options.c', 'policies.c', 'policy_warnings.c',
    'size.c', 'steps.c', 'values.c', 'warner.c',
  ],
  'api': [
    'audit.c', 'call.c', 'dtype.c', 'model.c', 'policy.c', 'report.c', 'shapes.c',
  ],
  'cli': [
    'main.c',
  ],
  'cli/args': [
    'help.c', 'options.c',
  ],
  'cli/commands': [
    'check.c', 'commands.c', 'diff.c', 'diff_folders.c', 'list.c', 'reference.c', 'size.c', 'values.c',
  ],
  'cli/io': [
    'destinations.c', 'input_file.c', 'output_file.c', 'terminal.c',
  ],
  'cli/run': [
    'discover.c', 'exclusions.c', 'model_pair.c', 'run.c',
  ],
}

os_folder = is_windows ? 'base/os/windows' : 'base/os/posix'
core_sources = files(os_folder / 'files.c', os_folder / 'runtime.c') + (is_windows ? files(os_folder / 'native.c') : [])
cli_sources = files(os_folder / 'program.c')
foreach folder, names : sources_by_folder
  foreach name : names
    if folder.startswith('cli')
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
