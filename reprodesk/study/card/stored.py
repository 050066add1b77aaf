"""The card as it ships: aggregates only, since Raff's rows may not be passed on."""

from dataclasses import dataclass

import msgspec

from reprodesk.common.files import RESOURCES
from reprodesk.common.results import Result

FILE = RESOURCES / "model_card.json"


@dataclass(frozen=True)
class Card:
    model: str  # the id of the model that it describes
    results: list[Result]


def load() -> Card:
    return msgspec.json.decode(FILE.read_bytes(), type=Card)
