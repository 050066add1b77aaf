"""What Qt needs from a Linux system. Without it, Qt aborts with no useful message."""

import ctypes
import os
import sys

from reprodesk.common.errors import ReproDeskError

#: Each library, with its package on Debian or Ubuntu, and on Fedora.
ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
FOR_X11 = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
}


def missing(libraries: dict[str, tuple[str, str]] = ALWAYS | FOR_X11) -> list[tuple[str, str]]:
    absent = []
    for library, packages in libraries.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            absent.append(packages)
    return absent


def check(*, headless_will_do: bool = False) -> None:
    if sys.platform != "linux":
        return
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        if not headless_will_do:
            raise ReproDeskError("There is no display for the window; see `reprodesk --help`")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    on_x11 = os.environ.get("QT_QPA_PLATFORM", default) == "xcb"
    if absent := missing(ALWAYS | FOR_X11 if on_x11 else ALWAYS):
        debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*absent, strict=True))
        raise ReproDeskError(
            f"The window needs system libraries. Run: sudo apt-get install {debian} "
            f"(on Fedora: sudo dnf install {fedora})"
        )
