"""The parts of the benchmarks that measure a folder of code. docs/benchmarks.md has the method."""
