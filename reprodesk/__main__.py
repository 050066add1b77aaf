"""The entry point of the command line, the window and their worker processes."""

import sys

from reprodesk.common import clock  # noqa: F401  (it notes the time at which we started)


def main() -> None:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()

    from reprodesk.cli import commands

    commands(prog_name="reprodesk")


if __name__ == "__main__":
    main()
