import time
from datetime import timedelta

import pytest

from reprodesk.review.effort import Interval, totals
from reprodesk.workspace.actions import attempts, effort, papers
from reprodesk.workspace.timers import HEARTBEAT, Timers


@pytest.fixture
def paper(workspace):
    return papers.add_paper(workspace, title="First").id


@pytest.fixture
def timers(workspace):
    return Timers(workspace)


@pytest.fixture
def work(timers, clock):
    def minutes(count):
        for _ in range(count):
            clock.advance(minutes=1)
            timers.tick()

    return minutes


def minutes_of(workspace, paper):
    return [interval.seconds / 60 for interval in workspace.dossier(paper).all(Interval)]


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize("steady_clock_sleeps", [True, False])
def test_sleep_is_offered_and_not_counted(
    workspace, paper, timers, clock, work, steady_clock_sleeps, keep
):
    timers.start(paper, "reading")
    work(20)
    clock.wall += timedelta(hours=9)
    clock.ticks += 0 if steady_clock_sleeps else 9 * 3600
    timers.tick()
    assert minutes_of(workspace, paper) == [20]
    assert timers.hands_on
    (offer,) = timers.offers
    timers.settle(offer, keep=keep)
    assert minutes_of(workspace, paper) == ([20, 540] if keep else [20])
    assert not timers.offers


def test_the_timer_runs_on_without_input(workspace, paper, timers, work):
    timers.start(paper, "reading")
    work(40)
    assert not timers.offers
    timers.stop()
    assert minutes_of(workspace, paper) == [40]


def test_a_killed_timer_is_offered_up_to_its_heartbeat_and_counted_once(
    workspace, paper, timers, clock, work
):
    timers.start(paper, "implementing")
    work(25)
    clock.advance(seconds=HEARTBEAT - 1)
    timers.tick()
    clock.advance(days=7)
    reopened, reopened_twice = Timers(workspace), Timers(workspace)
    (offer,) = reopened.offers
    assert (offer.cause, reopened.running) == ("crash", ())
    reopened.settle(offer, keep=True)
    assert not reopened_twice.offers
    reopened_twice.settle(offer, keep=True)
    assert minutes_of(workspace, paper) == [25]


def test_setting_the_clock_back_changes_nothing(workspace, paper, timers, clock, work):
    timers.start(paper, "data")
    work(10)
    clock.wall -= timedelta(hours=3)
    work(5)
    timers.stop()
    assert minutes_of(workspace, paper) == [15]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's zone")
def test_a_change_of_zone_changes_nothing(workspace, paper, timers, work):
    try:
        with pytest.MonkeyPatch.context() as patch:
            timers.start(paper, "writing")
            for zone in ("EST5", "JST-9"):
                patch.setenv("TZ", zone)
                time.tzset()
                work(10)
            timers.stop()
    finally:
        time.tzset()
    (interval,) = workspace.dossier(paper).all(Interval)
    assert (interval.seconds, interval.start.utcoffset()) == (1200, timedelta(0))


def test_a_second_paper_stops_the_first_but_not_its_compute(workspace, paper, timers, work):
    second = papers.add_paper(workspace, title="Second").id
    timers.start(paper, "running")
    timers.start(paper, "debugging")
    work(10)
    timers.start(second, "reading")
    work(5)
    timers.stop_all()
    spent = totals(workspace.dossier(paper).all(Interval))
    first, then = (workspace.dossier(p).all(Interval)[0] for p in (paper, second))
    assert (spent.hands_on, spent.compute, then.seconds) == (600, 900, 300)
    assert first.start + timedelta(seconds=first.seconds) == then.start


def test_a_pause_is_not_counted(workspace, paper, timers, work):
    attempt = attempts.start_attempt(workspace, paper=paper)
    timers.start(paper, "reading")
    work(3)
    timers.pause()
    work(30)
    timers.start(paper, "reading")
    work(4)
    assert timers.carried + timers.hands_on.seconds == 420
    timers.stop()
    assert minutes_of(workspace, paper) == [3, 4]
    assert {interval.attempt for interval in workspace.dossier(paper).all(Interval)} == {attempt.id}


@pytest.mark.parametrize(
    ("line", "days_ago"), [("9h data last week", 7), ("9h data this week", 0), ("40h data", 0)]
)
def test_hours_that_reach_into_an_attempt_belong_to_it(workspace, paper, clock, line, days_ago):
    started = clock.today() - timedelta(days_ago)  # after that week's Monday
    attempt = attempts.start_attempt(workspace, paper=paper, started=started)
    effort.enter_time(workspace, paper=paper, line=line)
    assert [interval.attempt for interval in workspace.dossier(paper).all(Interval)] == [attempt.id]


def test_hours_from_before_an_attempt_do_not(workspace, paper):
    attempts.start_attempt(workspace, paper=paper)
    for line in ("9h data last week", "40h data yesterday"):
        effort.enter_time(workspace, paper=paper, line=line)
    assert [interval.attempt for interval in workspace.dossier(paper).all(Interval)] == ["", ""]
