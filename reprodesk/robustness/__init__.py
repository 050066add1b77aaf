"""Multiverse, seed, assumption and text-model analyses."""
