"""Recorded-value suites: their input, their records, and running them on a GPU or the simulator."""
