"""The figures that have a target. Each module has a `run(scratch)` that yields `Timing`s."""
