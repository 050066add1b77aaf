"""Processes for work that would hold Python's lock for longer than the window can wait."""

import inspect
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name
from typing import Any

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.progress import Progress, silent

# Forking would copy the window's threads in mid-step, and Windows cannot do it.
CONTEXT = multiprocessing.get_context("spawn")
MOST_PROCESSES = 60  # Windows waits on at most 63 handles


def spawn(serve: Callable[..., None], *arguments: object, daemon: bool) -> tuple[BaseProcess, Any]:
    """Start `serve(*arguments, pipe)`. Returns its process and our end of that pipe."""
    ours, theirs = CONTEXT.Pipe()
    process = CONTEXT.Process(target=serve, args=(*arguments, theirs), daemon=daemon)
    process.start()
    theirs.close()
    return process, ours


class Worker:
    """Starts on first use and stays, so that its imports are paid for once. One call at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self._pipe: Any = None

    def call(self, function: str, arguments: Mapping[str, Any], progress: Progress = silent) -> Any:
        """Run "package.module:name", passing `progress` if it takes one. Cancelling kills it."""
        step = 0, 0, ""
        while not self._lock.acquire(timeout=0.1):
            progress(*step)
        try:
            progress(*step)
            kind, value = self._exchange(function, arguments, progress)
        finally:
            self._lock.release()
        if kind == "failed":
            raise value
        return value

    def stop(self) -> None:
        process, self._process = self._process, None
        if process and process.pid:
            with suppress(OSError, AttributeError):
                os.killpg(process.pid, signal.SIGKILL)  # its own workers too, where groups exist
            process.kill()
            process.join()

    def _exchange(self, function: str, arguments: Mapping[str, Any], progress: Progress) -> Any:
        if self._process is None or not self._process.is_alive():
            self._process, self._pipe = spawn(_serve, daemon=False)  # a daemon can start no pool
        step = 0, 0, ""
        try:
            self._pipe.send((function, arguments))
            while True:
                if self._pipe.poll(0.1):
                    kind, value = self._pipe.recv()
                    if kind != "progress":
                        return kind, value
                    step = value
                progress(*step)
        except BaseException as error:
            self.stop()
            if isinstance(error, EOFError | OSError):
                raise ReproDeskError(
                    "The work stopped unexpectedly; memory may have run out"
                ) from error
            raise


def follow_parent() -> None:
    """Call in a worker process, which then leaves Ctrl+C to its parent and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _serve(pipe: Any) -> None:
    follow_parent()
    with suppress(OSError, AttributeError):
        os.setpgrp()

    def progress(done: int, total: int, what: str) -> None:
        pipe.send(("progress", (done, total, what)))

    with suppress(EOFError, OSError):  # the window has closed
        while True:
            name, arguments = pipe.recv()
            try:
                function: Callable[..., Any] = resolve_name(name)
                if "progress" in inspect.signature(function).parameters:
                    arguments = {**arguments, "progress": progress}
                pipe.send(("done", function(**arguments)))
            except (ReproDeskError, OSError) as error:
                pipe.send(("failed", error))
            except Exception:
                pipe.send(("failed", RuntimeError(traceback.format_exc())))
