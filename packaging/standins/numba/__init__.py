"""Stands in for numba in the installers, which it would make 200 MB larger.

shap imports it, but only to compile explainers that ReproDesk does not use: TreeSHAP is shap's own
C++. Decorated functions still work, as plain Python.
"""

from numba import typed  # noqa: F401


def njit(function=None, **options):
    return function if callable(function) else lambda decorated: decorated
