"""A reviewer's everyday actions, in a large library."""

import sqlite3
from contextlib import closing, contextmanager

from benchmarks import inputs
from benchmarks.feature import Feature
from benchmarks.window import open_window, pause, settle, wait_until


class _Library(Feature):
    USUAL = 10_000

    @property
    def path(self):
        return self.input("library.sqlite")

    def prepare(self):
        inputs.library(self.path, self.size)

    @contextmanager
    def opened(self):
        from reprodesk.workspace import opening

        with closing(opening.load(self.path)) as workspace:
            yield workspace

    def frame(self):
        import pandas as pd

        with closing(sqlite3.connect(inputs.plain(self.path))) as db:
            return pd.read_sql("SELECT title, authors, year FROM papers", db)


class Open(_Library):
    WORK, AGAINST = "Open and list {} papers", "pandas"

    def baseline(self):
        import pandas  # noqa: F401

        yield lambda: self.frame().to_csv()

    def python(self):
        from reprodesk.workspace import overview

        def work():
            with self.opened() as workspace:
                overview.rows(workspace, overview.find(workspace))

        yield work

    def command(self):
        return "list", self.path

    def window(self):
        with open_window(self.path) as desk:
            window = desk.window()
            window.detach()
            yield lambda: (window.start(self.path), wait_until(lambda: window.desk.session.dossier))


class Search(_Library):
    WORK, AGAINST, INSTANT = "Search {} papers, sorted by title", "pandas, in memory", True

    def baseline(self):
        table = self.frame()
        yield lambda: table[table.title.str.contains("ab", case=False)].sort_values("title")

    def python(self):
        from reprodesk.workspace import overview

        with self.opened() as workspace:
            yield lambda: overview.find(workspace, "ab", order="title")

    def window(self):
        with open_window(self.path) as desk:
            shelf, listed = desk.papers.library, []
            header = shelf.table.horizontalHeader()
            header.setSortIndicator(0, header.sortIndicatorOrder())
            settle(desk)
            shelf.listed.connect(lambda: listed.append(1))
            yield lambda: (shelf.search.setText("ab"), wait_until(lambda: listed))


class _Edit(_Library):
    """Each side makes one edit first, so that what is timed is a usual one."""

    AGAINST, INSTANT = "one sqlite-utils insert", True

    def baseline(self):
        from sqlite_utils import Database

        with closing(Database(inputs.plain(self.path))) as db:
            yield self.second(lambda turn: db["edits"].insert({"paper": 1, "value": turn}))

    def python(self):
        with self.opened() as workspace:
            yield self.second(self.edit(workspace, next(workspace.dossiers()).id))

    def window(self):
        from PySide6.QtWidgets import QApplication

        with open_window(self.path) as desk:
            click = self.click(desk)
            pause(0.1)
            work = self.second(lambda turn: (click(turn), QApplication.processEvents()))
            settle(desk)
            yield work

    @staticmethod
    def second(act):
        act(0)
        return lambda: act(1)


class Rate(_Edit):
    WORK, AGAINST = "Answer, with forecast and SHAP, among {} papers", "shap’s waterfall"

    def baseline(self):
        from benchmarks.targets.forecast import waterfall

        yield self.second(lambda _: waterfall())

    def edit(self, workspace, paper):
        from reprodesk.workspace.actions.ratings import answer
        from reprodesk.workspace.forecasts import forecast_for

        def rate(turn):
            answer(workspace, paper=paper, answers={"readability": ("Low", "Good")[turn]})
            forecast_for(workspace.model, workspace.dossier(paper), workspace.clock.today())

        return rate

    def click(self, desk):
        desk.papers.views.reveal("Why")
        buttons = desk.papers.forms.reveal("Annotate").editors["readability"].buttons
        return lambda turn: buttons[("Low", "Good")[turn]].click()


class Checklist(_Edit):
    WORK = "Answer a checklist item, among {} papers"

    def edit(self, workspace, paper):
        from reprodesk.review.checklist import VERDICTS, bundled_checklists
        from reprodesk.workspace.actions.checklists import judge

        mli, verdicts = bundled_checklists()["mli"], list(VERDICTS)
        about = {"paper": paper, "checklist": mli, "items": [mli.items[0].key]}
        return lambda turn: judge(workspace, verdict=verdicts[turn], **about)

    def click(self, desk):
        form = desk.papers.forms.reveal("Checklist")
        return lambda turn: list(form.choices[form.checklist.items[0].key].buttons.values())[
            turn
        ].click()


class Timer(_Edit):
    WORK = "Stop a timer, among {} papers"

    def edit(self, workspace, paper):
        from reprodesk.workspace.timers import Timers

        timers = Timers(workspace)
        return lambda turn: timers.stop_all() if turn else timers.start(paper, "reading")

    def click(self, desk):
        return lambda turn: (desk.timer_bar.halt if turn else desk.timer_bar.go).click()

    @staticmethod
    def second(act):
        import time

        act(0)
        time.sleep(1.1)  # or there is no interval to log
        return lambda: act(1)


class Publish(_Library):
    WORK, AGAINST, INSTANT = "Save {} papers to the shared file", "SQLite’s VACUUM INTO", True

    def baseline(self):
        import os

        def work():
            with closing(sqlite3.connect(self.path)) as db:
                db.execute("VACUUM INTO ?", [str(copy := self.fresh())])
            with copy.open("rb+") as file:
                os.fsync(file.fileno())
            copy.replace(self.input("copy.sqlite"))

        yield work

    def python(self):
        from reprodesk.workspace import sync

        with self.opened() as workspace:
            self.change(workspace)
            yield lambda: sync.sync(workspace)

    def window(self):
        from reprodesk.workspace import sync

        with open_window(self.path) as desk:
            self.change(workspace := desk.session.workspace)
            settle(desk)
            yield lambda: (
                desk.session.syncing.now(),
                wait_until(lambda: not sync.unsaved(workspace)),
            )

    def change(self, workspace):
        from reprodesk.workspace.actions.papers import add_paper

        add_paper(workspace, title=self.fresh().name)


class Duplicates(_Library):
    WORK, USUAL = "Find similar titles among {}", 1000
    AGAINST = "scikit-learn’s neighbours"

    def baseline(self):
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.neighbors import NearestNeighbors

        def work():
            titles = TfidfVectorizer().fit_transform(self.frame().title)
            NearestNeighbors(n_neighbors=1, metric="cosine").fit(titles).kneighbors()

        yield work

    def python(self):
        from reprodesk.workspace import duplicates

        with self.opened() as workspace:
            yield lambda: duplicates.suggestions(workspace)

    def window(self):
        from benchmarks.features.lab import show_tab

        with open_window(self.path) as desk:
            yield show_tab(desk, "Duplicates")
