"""The figures in Raff's paper, to show beside ours."""

import tomllib
from functools import cache
from typing import Any

from reprodesk.common.files import RESOURCES


@cache
def published(section: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "published.toml").read_text("utf-8"))[section]
