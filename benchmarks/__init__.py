"""Each module's `measure` returns rows of (what, result). docs/benchmarks.md holds the current figures."""
