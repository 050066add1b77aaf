"""What every robustness analysis hands back. The window imports this, so it stays light."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reprodesk.common.results import Result


@dataclass(frozen=True)
class Analysis:
    figures: dict[str, Any]  # plain values, for scripts and --json
    results: list[Result]  # the same for a person, the most important first


def quoted(name: object) -> str:
    return f"“{name}”"


def listed(words: Iterable[str]) -> str:
    """For example "a, b and c"."""
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
