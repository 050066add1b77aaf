"""Import and export."""

import sqlite3
from contextlib import closing

from benchmarks import inputs
from benchmarks.feature import Feature
from benchmarks.harness import PAPERS
from benchmarks.window import dialog, open_window, pick, until_said, wait_until


class _Import(Feature):
    FILE = ""

    def python(self):
        from reprodesk.exchange.importing.run import import_all, importing_into

        def work():
            with importing_into(self.fresh()) as workspace:
                import_all(workspace, [self.input(self.FILE)])

        yield work

    def command(self):
        return "import", self.fresh(), self.input(self.FILE)

    def window(self):
        from PySide6.QtCore import QMimeData, QUrl

        dropped = QMimeData()
        dropped.setUrls([QUrl.fromLocalFile(str(self.input(self.FILE)))])
        with open_window(self.fresh()) as desk:

            def work():
                desk.receive(dropped)
                self.confirm()
                wait_until(lambda: "import" in desk.banners)

            yield work

    def confirm(self):
        pass

    def store(self, read):
        """As a searchable table, with no history and no search for duplicates."""
        from sqlite_utils import Database

        def work():
            with closing(Database(self.fresh())) as db:
                db["papers"].insert_all(read(self.input(self.FILE))).enable_fts(["title"])

        return work

    def write(self, writer):
        from reprodesk.exchange.references.reference import Reference

        writer(self.input(self.FILE), (Reference(**r) for r in inputs.references(self.size)))


class ImportRis(_Import):
    WORK, USUAL, FILE = "Import {} RIS records", 10_000, "references.ris"
    AGAINST = "rispy, sqlite-utils"

    def prepare(self):
        from reprodesk.exchange.references.writing import write_ris

        self.write(write_ris)

    def baseline(self):
        import rispy

        yield self.store(lambda path: rispy.load(path, encoding="utf-8"))


class ImportBibtex(_Import):
    WORK, USUAL, FILE = "Import {} BibTeX entries", 300, "references.bib"
    AGAINST = "bibtexparser, sqlite-utils"

    def prepare(self):
        from reprodesk.exchange.references.writing import write_bibtex

        self.write(write_bibtex)

    def baseline(self):
        from bibtexparser import middlewares, parse_file

        def read(path):
            found = parse_file(str(path), append_middleware=[middlewares.LatexDecodingMiddleware()])
            return (dict(entry.items()) for entry in found.entries)

        yield self.store(read)


class ImportRatings(_Import):
    WORK, USUAL, FILE = "Import {} fully rated rows", 1000, "ratings.csv"
    AGAINST = "pandas, sqlite-utils"

    def prepare(self):
        from reprodesk.exchange.tables.writing import write_csv
        from reprodesk.review.rubric import QUESTIONS

        rows = zip(inputs.references(self.size), inputs.ratings(), strict=False)
        write_csv(
            self.input(self.FILE),
            ["title", *(question.column for question in QUESTIONS.values())],
            ([paper["title"], *answers.values()] for paper, answers in rows),
        )

    def baseline(self):
        import pandas as pd

        yield self.store(lambda path: pd.read_csv(path).to_dict("records"))

    def confirm(self):
        preview = dialog("PreviewDialog")
        wait_until(preview.confirm.isEnabled)
        preview.confirm.click()


class ImportPdfs(_Import):
    WORK, USUAL, FILE = "Take in {} PDFs, with suggestions", 3, "papers"
    AGAINST = "pdfplumber’s text"

    def prepare(self):
        import shutil

        (folder := self.input(self.FILE)).mkdir()
        papers = sorted(PAPERS.glob("*.pdf"))
        for paper in papers[:: len(papers) // self.size][: self.size]:
            shutil.copy(paper, folder)

    def baseline(self):
        from benchmarks.targets.extraction import plumb

        yield lambda: [plumb(path) for path in self.input(self.FILE).iterdir()]


class _Export(Feature):
    WHAT = SUFFIX = ""

    @property
    def path(self):
        return self.input(f"{self.WHAT}.sqlite")

    def python(self):
        from reprodesk.exchange.exporting.run import export
        from reprodesk.workspace.opening import opened

        with opened(self.path) as workspace:
            yield lambda: export(workspace, self.fresh(self.SUFFIX), self.WHAT)

    def command(self):
        return "export", self.path, "--what", self.WHAT, "--out", self.fresh(self.SUFFIX)

    def window(self):
        with open_window(self.path) as desk:
            desk.commands["Export…"].trigger()
            form = dialog("ExportDialog")
            form.what.choose(self.WHAT)
            form.format.choose(self.SUFFIX[1:])
            form.confirm.click()
            yield until_said(desk, pick(self.fresh(self.SUFFIX)))


class ExportBibtex(_Export):
    WORK, USUAL, WHAT, SUFFIX = "Export {} papers as BibTeX", 1000, "references", ".bib"
    AGAINST = "bibtexparser"

    def prepare(self):
        inputs.library(self.path, self.size)

    def baseline(self):
        from bibtexparser import Library, middlewares, write_file
        from bibtexparser.model import Entry, Field

        def work():
            names = "title", "authors", "year", "venue", "doi"
            with closing(sqlite3.connect(inputs.plain(self.path))) as db:
                rows = db.execute(f"SELECT id, {', '.join(names)} FROM papers")
                entries = [
                    Entry("article", id, list(map(Field, names, map(str, row))))
                    for id, *row in rows
                ]
            encode = [middlewares.LatexEncodingMiddleware()]
            write_file(str(self.fresh(".bib")), Library(entries), prepend_middleware=encode)

        yield work


class ExportRatings(_Export):
    WORK, USUAL, WHAT, SUFFIX = "Export {} papers rated twice, for Excel", 100, "papers", ".xlsx"
    AGAINST = "pandas"

    def prepare(self):
        inputs.lab(self.path, self.size)

    def baseline(self):
        import pandas as pd

        def work():
            with closing(sqlite3.connect(inputs.plain(self.path))) as db:
                answers = pd.read_sql("SELECT * FROM answers", db)
                papers = pd.read_sql("SELECT * FROM papers", db, index_col="id")
            wide = answers.pivot(index=["paper", "reviewer"], columns="question", values="answer")
            wide.reset_index().merge(papers, left_on="paper", right_index=True).to_excel(
                self.fresh(".xlsx")
            )

        yield work
