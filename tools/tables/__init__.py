"""Reads the mapping tables, and holds them against the real CUDA and ROCm headers."""
