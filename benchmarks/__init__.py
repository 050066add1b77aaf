"""Timings, each beside a baseline from the same run. `python -m benchmarks` runs them all."""
