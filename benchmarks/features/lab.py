"""Sharing, and the Lab page."""

import sqlite3
from contextlib import closing

from benchmarks import inputs
from benchmarks.feature import Feature
from benchmarks.window import dialog, open_window, pick, shown, until_said, wait_until


def show_tab(desk, title):
    """What opens the Lab page at a tab, and waits for its contents."""

    def work():
        view = desk.show_page("Lab").tabs.reveal(title)
        wait_until(lambda: view.current)
        if hasattr(view, "results") and view.results.results:
            shown(view.results)

    return work


class _Lab(Feature):
    USUAL, TAB = 100, ""

    @property
    def path(self):
        return self.input("lab.sqlite")

    def prepare(self):
        inputs.lab(self.path, self.size)

    def baseline(self):
        import pandas as pd

        with closing(sqlite3.connect(inputs.plain(self.path))) as db:
            yield lambda: self.script(lambda table: pd.read_sql(f"SELECT * FROM {table}", db))

    def python(self):
        from reprodesk.workspace.opening import opened

        with opened(self.path) as workspace:
            yield lambda: self.call(workspace)

    def window(self):
        with open_window(self.path) as desk:
            yield show_tab(desk, self.TAB)


class Shortlist(_Lab):
    WORK, TAB, AGAINST = "Rank {} papers by their chance", "Shortlist", "pandas, XGBoost"

    def prepare(self):
        import pandas as pd
        import xgboost

        super().prepare()
        with closing(sqlite3.connect(inputs.plain(self.path))) as db:
            x = self.encode(pd.read_sql("SELECT * FROM answers", db))
        matrix = xgboost.DMatrix(x, list(range(1, len(x) + 1)))
        xgboost.train({"objective": "survival:cox"}, matrix, 120).save_model(self.input("x.json"))

    def baseline(self):
        import xgboost

        self.booster = xgboost.Booster(model_file=self.input("x.json"))
        yield from super().baseline()

    def script(self, read):
        return self.booster.inplace_predict(self.encode(read("answers"))).argsort()

    @staticmethod
    def encode(answers):
        wide = answers.pivot_table("answer", "paper", "question", aggfunc="first")
        return wide.apply(lambda column: column.factorize(sort=True)[0]).to_numpy()

    def call(self, workspace):
        from reprodesk.workspace import planning

        return planning.shortlist(workspace, planning.last_day(workspace))


class Work(Shortlist):
    WORK, TAB = "Show the assignments on {} papers", "Work"

    def call(self, workspace):
        from reprodesk.workspace import planning

        return planning.tasks(workspace, planning.last_day(workspace))


class Hours(_Lab):
    WORK, TAB, AGAINST = "Total the hours on {} papers", "Hours", "pandas"

    def script(self, read):
        table = read("intervals")
        return [
            table.pivot_table("seconds", by, "activity", aggfunc="sum")
            for by in ("reviewer", "title")
        ]

    def call(self, workspace):
        from reprodesk.workspace import lab_summary

        return lab_summary.hours(workspace)


class Consensus(_Lab):
    WORK, TAB, AGAINST = "List disagreements on {} papers", "Consensus", "pandas"

    def script(self, read):
        table = read("answers")
        return table[table.groupby(["paper", "question"]).answer.transform("nunique") > 1]

    def call(self, workspace):
        from reprodesk.workspace import lab_summary

        return lab_summary.disputes(workspace)


class Agreement(_Lab):
    WORK, TAB = "Agreement on {} papers, with intervals", "Agreement"
    AGAINST = "NLTK, with 30 resamples to our 1,000"

    def baseline(self):
        import nltk  # noqa: F401

        yield from super().baseline()

    def script(self, read):
        import random

        from nltk.metrics.agreement import AnnotationTask

        for _, rows in read("answers").groupby("question"):
            papers = rows.pivot(index="paper", columns="reviewer", values="answer").values.tolist()
            for _ in range(30):
                sample = enumerate(random.choices(papers, k=len(papers)))
                AnnotationTask([(w, i, a) for i, p in sample for w, a in enumerate(p)]).alpha()

    def call(self, workspace):
        from reprodesk.study.agreement.analysis import results
        from reprodesk.workspace import lab_summary

        return results(lab_summary.overlap(workspace), workspace.model)

    def command(self):
        return "agreement", self.path, "--json"


class _Copy(_Lab):
    AGAINST = "sqlite-utils, row by row"

    def baseline(self):
        from sqlite_utils import Database

        def work():
            source = inputs.plain(self.path)
            with closing(Database(source)) as theirs, closing(Database(self.fresh())) as ours:
                for table in theirs.tables:
                    ours[table.name].insert_all(table.rows)

        yield work


class Merge(_Copy):
    WORK = "Merge a file of {} papers"

    def python(self):
        from reprodesk.workspace import colleague
        from reprodesk.workspace.opening import opened

        with opened(self.fresh(), may_create=True) as workspace:
            yield lambda: colleague.merge_file(workspace, self.path)

    def command(self):
        inputs.library(empty := self.fresh(), 0)
        return "merge", empty, self.path

    def window(self):
        with open_window(self.fresh()) as desk:
            desk.commands["Merge a colleague’s file…"].trigger()
            chosen = pick(self.path)
            yield until_said(desk, lambda: (chosen(), dialog("MergeDialog").confirm.click()))


class Anonymous(_Copy):
    WORK, FORM = "Write an anonymous copy of {} papers", "anonymous"

    def call(self, workspace):
        from reprodesk.workspace import copies

        copies.write_anonymous(workspace, self.fresh())

    def window(self):
        with open_window(self.path) as desk:
            desk.commands["Send a copy…"].trigger()
            form = dialog("SendDialog")
            form.forms[self.FORM].click()
            form.confirm.click()
            yield until_said(desk, pick(self.fresh()))


class Packet(Anonymous):
    WORK, FORM = "Write a blind packet of {} papers", "packet"

    def call(self, workspace):
        from reprodesk.workspace import copies

        colleague = next(id for id in workspace.names if id != workspace.me)
        copies.write_packet(workspace, self.fresh(), colleague)
