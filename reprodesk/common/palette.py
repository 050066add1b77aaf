"""The product's colours, shared by the window and the plots. All are colour-blind safe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Palette:
    window: str
    surface: str
    text: str
    muted: str
    line: str
    accent: str
    on_accent: str
    tint: str  # a wash of the accent, behind selections and bands
    sooner: str
    later: str
    warning: str
    series: tuple[str, ...]


LIGHT = Palette(
    window="#f3f4f6",
    surface="#ffffff",
    text="#1c2128",
    muted="#5b6470",
    line="#d5d9df",
    accent="#1f62b8",
    on_accent="#ffffff",
    tint="#e1ecfa",
    sooner="#0072b2",
    later="#c85400",
    warning="#9a4d00",
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666"),
)
DARK = Palette(
    window="#1b1e23",
    surface="#252930",
    text="#e6e9ed",
    muted="#a0a9b5",
    line="#3d434d",
    accent="#72adf5",
    on_accent="#0e1a2b",
    tint="#2a3d57",
    sooner="#56b4e9",
    later="#f0954a",
    warning="#f2b560",
    series=("#56b4e9", "#f0954a", "#2fc79b", "#e096bf", "#f0e442", "#9d9df5", "#b0b0b0"),
)
