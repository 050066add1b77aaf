"""Running timers. They are private until they stop, when they become intervals."""

from dataclasses import dataclass, replace
from datetime import UTC, timedelta
from typing import Literal

from reprodesk.review.effort import UNATTENDED, Activity, Interval
from reprodesk.review.record import new_id
from reprodesk.workspace.actions.effort import log_intervals
from reprodesk.workspace.workspace import Workspace

HEARTBEAT = 10  # seconds between saves of a running timer
GAP = 180  # seconds without a tick that mean the computer slept


@dataclass(frozen=True)
class Offer:
    """Time that may or may not have been work; the reviewer keeps or drops it."""

    interval: Interval
    cause: Literal["sleep", "crash"]


@dataclass(frozen=True)
class _State:
    running: tuple[Interval, ...] = ()  # each has its final id, so it can be logged only once
    paused: Interval | None = None
    offers: tuple[Offer, ...] = ()


class Timers:
    """Call `tick` about every second while `running`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._clock = workspace, workspace.clock
        self._beat = self._saved = self._clock.steady()
        self._wall = self._clock.now()
        #: Seconds that the hands-on timer had run before its pauses, for display.
        self.carried = 0.0
        left: _State = workspace.local.get("timers", _State, _State())
        crashed = tuple(Offer(interval, "crash") for interval in left.running if interval.seconds)
        self._state = _State((), left.paused, left.offers + crashed)

    @property
    def running(self) -> tuple[Interval, ...]:
        return self._state.running

    @property
    def hands_on(self) -> Interval | None:
        return next((timer for timer in self.running if timer.activity not in UNATTENDED), None)

    @property
    def paused(self) -> Interval | None:
        return self._state.paused

    @property
    def offers(self) -> list[Offer]:
        return [offer for offer in self._state.offers if not self._workspace.has(offer.interval.id)]

    def start(self, paper: str, activity: Activity) -> None:
        """Start a timer. A hands-on one stops the hands-on one before it, at the same instant."""
        self.tick()
        if any((timer.paper, timer.activity) == (paper, activity) for timer in self.running):
            return
        paused = self.paused
        if activity not in UNATTENDED:
            if not paused or (paused.paper, paused.activity) != (paper, activity):
                self.carried = 0
            paused = None
            if self.hands_on:
                self._finish([self.hands_on])
        start = self._wall.astimezone(UTC)
        timer = Interval(paper=paper, reviewer=self._workspace.me, activity=activity, start=start)
        self._store(running=(*self.running, timer), paused=paused)

    def pause(self) -> None:
        """Log the hands-on timer's time so far, and keep its place."""
        self.tick()
        if timer := self.hands_on:
            self._finish([timer])
            self.carried += timer.seconds
            self._store(paused=timer)

    def stop(self, id: str | None = None) -> None:
        """Stop one timer, or with no id the hands-on one, paused or not."""
        self.tick()
        self._finish([t for t in self.running if t.id == id or (not id and t is self.hands_on)])
        if id is None:
            self._store(paused=None)

    def stop_all(self) -> None:
        self.tick()
        self._finish(list(self.running))

    def settle(self, offer: Offer, *, keep: bool) -> None:
        if keep:
            log_intervals(self._workspace, [offer.interval])
        self._store(offers=tuple(other for other in self.offers if other != offer))

    def tick(self) -> None:
        steady, wall, last = self._clock.steady(), self._clock.now(), self._wall
        passed = steady - self._beat
        # Sleep shows on the steady clock on Windows, and only on the wall clock elsewhere.
        away = max(passed, (wall - last).total_seconds())
        self._beat, self._wall = steady, wall
        if self.running and away > GAP:
            self._skip(timedelta(seconds=away))
        elif self.running:
            running = tuple(replace(t, seconds=t.seconds + passed) for t in self.running)
            self._state = replace(self._state, running=running)
            if steady - self._saved >= HEARTBEAT:
                self._store()

    def _skip(self, gap: timedelta) -> None:
        """Close each timer where the gap began, offer the gap, and run on from its end."""
        before, now = self.running, self._wall.astimezone(UTC)
        seconds = gap.total_seconds()
        gaps = [replace(t, id=new_id(), start=now - gap, seconds=seconds) for t in before]
        self._store(offers=(*self.offers, *(Offer(interval, "sleep") for interval in gaps)))
        self.carried += self.hands_on.seconds if self.hands_on else 0
        self._finish(list(before))
        self._store(running=tuple(replace(t, id=new_id(), start=now, seconds=0) for t in before))

    def _finish(self, timers: list[Interval]) -> None:
        # Logged first: a crash in between leaves an offer that its id shows to be logged already.
        log_intervals(self._workspace, [timer for timer in timers if timer.seconds > 0])
        self._store(running=tuple(timer for timer in self.running if timer not in timers))

    def _store(self, **fields: object) -> None:
        self._state = replace(self._state, **fields)  # type: ignore[arg-type]
        self._saved = self._beat
        self._workspace.local.set("timers", self._state)
