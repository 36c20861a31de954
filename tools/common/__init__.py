"""What conformance checks, benchmarks and generators share. `tools/dev python` puts it, and tests/support, in reach."""
