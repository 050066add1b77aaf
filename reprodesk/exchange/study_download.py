"""Raff's study file. It has no licence, so each user fetches it, and only when they ask."""

import hashlib
import ssl
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import truststore

from reprodesk.common import files
from reprodesk.common.errors import InputError, ReproDeskError
from reprodesk.common.progress import Progress, silent

NAME = "BLIND_reproducable_2.0.csv"
URL = (
    "https://raw.githubusercontent.com/EdwardRaff/Research-Reproducibility-Survival-Analysis/"
    f"7184e4cbdb28b9dc91f48c3a46ab8c64f8a58ac2/{NAME}"
)
SHA256 = "e661e09c08aaf2dd99b56df05b5466dfaef00b4380e8e4059bcd7632a1e91547"
_MOST_BYTES = 1_000_000  # many times its size
_PATIENCE = 15  # seconds


def kept() -> Path | None:
    """This computer's copy, if it has one that is intact."""
    path = files.home() / NAME
    return path if path.is_file() and _genuine(_head(path)) else None


def download(progress: Progress = silent) -> Path:
    content = b""
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # an installer has no certificates
    try:
        with urlopen(URL, timeout=_PATIENCE, context=trusted) as response:
            while len(content) <= _MOST_BYTES and (chunk := response.read1(16_384)):
                content += chunk
                progress(len(content), 0, "Downloading")
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError):
            error.close()
        raise ReproDeskError(
            f"The study data could not be downloaded: {getattr(error, 'reason', error)}. "
            "If you have the file, choose it instead."
        ) from error
    return _keep(content, "The download is not Raff’s file: its SHA-256 differs. Nothing was kept.")


def choose(path: Path) -> Path:
    """Keep a copy of the file that the user already has."""
    return _keep(
        _head(path),
        f"{path.name} is not Raff’s {NAME} as published: its SHA-256 differs. To study it anyway, "
        "open it as a table.",
    )


def _keep(content: bytes, refusal: str) -> Path:
    if not _genuine(content):
        raise InputError(refusal)
    files.write_bytes(files.home() / NAME, content)
    return files.home() / NAME


def _genuine(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)
