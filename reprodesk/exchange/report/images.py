"""Images for reports. Each is decoded and encoded anew, which drops metadata and any payload."""

import io
import warnings
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps

from reprodesk.common.errors import InputError
from reprodesk.common.results import Plot
from reprodesk.exchange.report.document import Picture
from reprodesk.review.writeup import MAX_IMAGE_BYTES

MAX_FILE_BYTES = 25_000_000
MAX_PIXELS = 50_000_000
_LONGEST_SIDE = 2000
_DPI = 150  # as attached plots are drawn
_PLOT_DPI = 200


def read_image(path: Path) -> bytes:
    """A file as the workspace stores it: upright, without metadata, and within the size limit."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB an image")
    with path.open("rb") as file:
        image, kind = _decoded(file, path.name)
    while len(content := _encoded(image, kind)) > MAX_IMAGE_BYTES:
        if kind == "jpeg":
            image.thumbnail((max(image.size) * 3 // 4,) * 2)
        kind = "jpeg"
    return content


def picture_of(source: bytes | Plot) -> Picture | None:
    """None for bytes that are no image, as a colleague's may be."""
    if isinstance(source, Plot):
        from reprodesk.common.plotting import render

        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            return Picture(render(source, dpi=_PLOT_DPI), "png", source.inches)
    try:
        image, kind = _decoded(io.BytesIO(source), "")
    except InputError:
        return None
    return Picture(_encoded(image, kind), kind, (image.width / _DPI, image.height / _DPI))


def fitted(picture: Picture, width: float, height: float) -> tuple[float, float]:
    """Its size in inches on a page with this much room. It is never enlarged."""
    scale = min(1, width / picture.inches[0], height / picture.inches[1])
    return picture.inches[0] * scale, picture.inches[1] * scale


def _decoded(file: BinaryIO, name: str) -> tuple[Image.Image, str]:
    too_large = InputError(f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(file, formats=("PNG", "JPEG"))
            if source.width * source.height > MAX_PIXELS:
                raise too_large
            kind = "png" if source.format == "PNG" else "jpeg"
            source.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(source)
            if upright.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
                upright = upright.convert("I").point(lambda value: value / 256)
            upright = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        if error is too_large:
            raise
        raise InputError(f"{name} is not a PNG or JPEG image, or is damaged") from None
    upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image = Image.new("RGB", upright.size, "white")
    image.paste(upright, mask=upright)
    return image, kind


def _encoded(image: Image.Image, kind: str) -> bytes:
    content = io.BytesIO()
    image.save(content, kind, quality=90)
    return content.getvalue()
