"""Claims, checks of a model, checklist plots and reports."""

import io
import sqlite3
from contextlib import closing

from benchmarks import inputs
from benchmarks.feature import Feature
from benchmarks.window import dialog, open_window, pause, pick, shown, until_said, wait_until


class Claims(Feature):
    WORK, USUAL, AGAINST = "Judge {} claims", 50, "pandas, SciPy"

    def prepare(self):
        rows = (
            f"Data {n},Accuracy,90.5,{80 + n % 11},{81 + n % 7}.5,88.25" for n in range(self.size)
        )
        lines = ["Dataset,Metric,Claimed,Seed 1,Seed 2,Seed 3", *rows]
        self.input("claims.csv").write_text("\n".join(lines), "utf-8")

    def baseline(self):
        import pandas as pd
        from scipy.special import stdtrit

        def work():
            table = pd.read_csv(self.input("claims.csv"))
            runs = table.filter(like="Seed")
            table["gap"] = table.Claimed - runs.mean(axis=1)
            table["margin"] = stdtrit(runs.count(axis=1) - 1, 0.975) * runs.sem(axis=1)
            table["worse"] = table.gap - table.margin > 0.1 * table.Claimed
            return table.to_json(orient="records")

        yield work

    def python(self):
        from reprodesk.exchange.claims_table import read_claims
        from reprodesk.review.comparison import compare

        path = self.input("claims.csv")
        yield lambda: [each.verdict for each in compare(claim for _, claim in read_claims(path))]

    def command(self):
        return "claims", self.input("claims.csv"), "--json"

    def window(self):
        from reprodesk.workspace.actions import attempts, papers

        with open_window(self.fresh()) as desk:
            paper = papers.add_paper(desk.session.workspace, title="A paper").id
            attempts.start_attempt(desk.session.workspace, paper=paper)
            desk.show_paper(paper)
            view = desk.papers.views.reveal("Results").parts.reveal("Claims")
            view.bring.click()
            imported = until_said(desk, pick(self.input("claims.csv")))
            yield lambda: (imported(), wait_until(lambda: view.grid.claims.rowCount() >= self.size))


class Predictions(Feature):
    WORK, USUAL, AGAINST = "Check a model on {} cases", 10_000, "pandas, scikit-learn"

    def prepare(self):
        import numpy as np
        import pandas as pd

        score, draw = np.random.default_rng(0).random((2, self.size))
        table = pd.DataFrame({"y_true": (draw < score).astype(int), "y_score": score})
        table.to_csv(self.input("cases.csv"), index=False)

    def baseline(self):
        import pandas as pd
        from sklearn import calibration, metrics

        def work():
            table = pd.read_csv(self.input("cases.csv"))
            truth, scores = table.y_true, table.y_score
            metrics.accuracy_score(truth, scores >= 0.5)
            metrics.precision_recall_fscore_support(truth, scores >= 0.5, average="binary")
            metrics.roc_auc_score(truth, scores)
            metrics.brier_score_loss(truth, scores)
            calibration.calibration_curve(truth, scores, n_bins=10)

        yield work

    def python(self):
        from reprodesk.exchange.predictions import check_predictions

        path = self.input("cases.csv")
        yield lambda: check_predictions(path, truth="y_true", predicted="y_score")

    def window(self):
        with open_window(self.fresh()) as desk:
            desk.commands["Check a model’s predictions (MLI-2, 3, 6)…"].trigger()
            chosen = pick(self.input("cases.csv"))

            def work():
                chosen()
                dialog("PredictionsDialog").confirm.click()
                shown(dialog("CheckedDialog").view)

            yield work


class _Rated(Feature):
    USUAL = 25

    @property
    def path(self):
        return self.input("lab.sqlite")

    def prepare(self):
        inputs.lab(self.path, self.size)

    def read(self, table):
        import pandas as pd

        with closing(sqlite3.connect(inputs.plain(self.path))) as db:
            return pd.read_sql(f"SELECT * FROM {table}", db)

    def heat_map(self):
        from matplotlib.figure import Figure

        answers = self.read("checklist_answers")
        answers["code"] = answers.verdict.factorize()[0]
        grid = answers.pivot_table("code", "title", answers.item.str.extract(r"(\d+)")[0])
        axes = Figure(layout="constrained").subplots()
        axes.imshow(grid, aspect="auto")
        axes.set_yticks(range(len(grid))[:50], grid.index.str[:40][:50])
        axes.figure.savefig(png := io.BytesIO(), dpi=200)
        return png


class ChecklistPlots(_Rated):
    WORK, AGAINST = "Plot the checklists of {} papers", "pandas, matplotlib"

    def baseline(self):
        import matplotlib.figure  # noqa: F401
        import pandas  # noqa: F401

        yield self.heat_map

    def python(self):
        from reprodesk.common.plotting import render
        from reprodesk.review.checklist import bundled_checklists
        from reprodesk.study.checklist_results import checklist_results
        from reprodesk.workspace.opening import opened

        mli = bundled_checklists()["mli"]
        with opened(self.path) as workspace:
            yield lambda: render(checklist_results(mli, workspace.dossiers())[0].plot, dpi=200)

    def window(self):
        with open_window(self.path) as desk:
            yield lambda: (
                desk.commands["Checklist plots…"].trigger(),
                shown(dialog("PlotsDialog").view),
            )


class Report(_Rated):
    WORK, AGAINST = "Write a PDF report on {} papers", "pandas, matplotlib, ReportLab"

    def baseline(self):
        import matplotlib.figure  # noqa: F401
        import pandas  # noqa: F401
        from reportlab.platypus import Image, Paragraph, SimpleDocTemplate, Table

        def work():
            story = [Image(self.heat_map(), 400, 300)]
            for table, columns in (
                ("answers", ["reviewer", "question", "answer"]),
                ("checklist_answers", ["item", "verdict"]),
            ):
                for title, rows in self.read(table).groupby("title"):
                    story += [Paragraph(title), Table(rows[columns].values.tolist())]
            SimpleDocTemplate(str(self.fresh(".pdf"))).build(story)

        yield work

    def python(self):
        from reprodesk.exchange.report.writing import write_report
        from reprodesk.workspace.opening import opened

        with opened(self.path) as workspace:
            yield lambda: write_report(workspace, self.fresh(".pdf"))

    def command(self):
        return "report", self.path, "--out", self.fresh(".pdf")

    def window(self):
        with open_window(self.path) as desk:
            desk.commands["Report…"].trigger()
            form = dialog("ReportDialog")
            form.scope.choose("all")
            form.confirm.click()
            pause(0.1)
            chosen = pick(self.fresh(".pdf"))
            yield lambda: (chosen(), wait_until(lambda: "report" in desk.banners))
