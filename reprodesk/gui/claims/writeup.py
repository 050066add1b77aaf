"""The Write-up part: the reviewer's prose, images and links."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QLineEdit, QListWidget, QWidget

from reprodesk.common.errors import InputError
from reprodesk.exchange.report.context import Context
from reprodesk.exchange.report.summary import recorded
from reprodesk.gui.claims.parts import RecordList, SavingText, tick_box
from reprodesk.gui.claims.tab import ResultsTab
from reprodesk.gui.session import PaperView
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, column, label, named, row, say, tip
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.dossier import Dossier
from reprodesk.review.logbook import Logbook
from reprodesk.review.writeup import TOPICS, Illustration, Repository, Section, Topic
from reprodesk.workspace.actions.writeups import remove_part, save_part
from reprodesk.workspace.workspace import Workspace

#: Each topic's name in the list, and what to write under it.
_PROMPTS: dict[Topic | None, tuple[str, str]] = {
    "scope": ("Scope", "Which of the paper’s claims did you test, and why those?"),
    "methodology": ("Methodology", "Whose code did you run, and on which data?"),
    "results": ("Results", "What do the results say about the paper?"),
    "easy": ("What was easy", "What did the authors make easy?"),
    "difficult": ("What was difficult", "What should the next person be warned of?"),
    "communication": ("Communication", "Did the authors help?"),
    None: ("", "A blank line starts a paragraph. Lines that start with “- ” make a list."),
}
_READ_IMAGE = "reprodesk.exchange.report.images:read_image"


class WriteUpView(PaperView):
    def __init__(self, tab: ResultsTab) -> None:
        super().__init__(tab.session)
        self._sections: list[Section] = []
        self._blanks: dict[tuple[str, Topic], Section] = {}
        self._wanted = ""  # the id of the section to show
        self.list, self.text = named(QListWidget(), "Sections"), SavingText("Text of the section")
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("What was difficult ✓") + 30)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recorded = label(role="small", wrap=True)
        self.add = button("Add a section…", lambda: self._edit(Section()), "link")
        self.rename = button("Title and place…", lambda: self._edit(self._current), "link")
        self.remove = button("Remove section", lambda: self._remove(self._current), "link")
        self.extras = RecordList(
            "Images and links",
            "Add your own figures, and links to code or data.",
            {"Add image…": self._choose_image, "Add link…": lambda: self._edit(Repository())},
            self._edit,
            self._remove,
        )
        layout = column(
            row(self.list, column(self.text, self.recorded)),
            row(self.add, None, self.rename, self.remove),
            self.extras,
            margins=10,
        )
        layout.setStretch(0, 5)
        layout.setStretch(2, 2)
        self.setLayout(layout)
        self.list.currentRowChanged.connect(self._choose)

    @property
    def _current(self) -> Section:
        return self._sections[max(self.list.currentRow(), 0)]

    def refresh(self, dossier: Dossier) -> None:
        stored, position = dossier.all(Section), max(self.list.currentRow(), 0)
        self._sections = []
        for topic in TOPICS:
            blank = self._blanks.setdefault((dossier.id, topic), Section(topic=topic))
            self._sections += [s for s in stored if s.topic == topic] or [blank]
        self._sections += sorted((s for s in stored if not s.topic), key=lambda s: s.closing)
        ids = [section.id for section in self._sections]
        with QSignalBlocker(self.list):
            self.list.clear()
            for at, section in enumerate(self._sections):
                name = _PROMPTS[section.topic][0] or section.heading
                self.list.addItem(name + " ✓" * bool(section.text.strip()))
                self.list.item(at).setToolTip(tip(section.heading))
            found = ids.index(self._wanted) if self._wanted in ids else min(position, len(ids) - 1)
            self.list.setCurrentRow(found)
        images, links = dossier.all(Illustration), dossier.all(Repository)
        rows = [("Image", image.caption or "No caption") for image in images]
        rows += [("Link", ": ".join(filter(None, (link.title, link.url)))) for link in links]
        self.extras.show_records([*images, *links], ("Kind", "Shown as"), rows)
        self._show(dossier)

    def _choose(self, at: int) -> None:
        self._wanted = self._sections[at].id
        self.text.flush()
        self._show(self.dossier)

    def _show(self, dossier: Dossier) -> None:
        section, workspace = self._current, self.session.workspace
        self._wanted = section.id
        for link in (self.rename, self.remove):
            link.setVisible(section.topic is None)
        facts = {}
        if dossier.attempt:
            context = Context(workspace, workspace.clock.today())
            facts = recorded(Logbook(dossier, dossier.attempt), context)
        fact = facts.get(section.topic, "") if section.topic else ""
        say(self.recorded, fact and f"The report adds, from the record: {fact}")
        self.text.setPlaceholderText(_PROMPTS[section.topic][1])
        self.text.show_value(section.id, section.text, partial(self._write, dossier.id, section))

    def _write(self, paper: str, section: Section, text: str) -> None:
        self.session.do(save_part, paper=paper, part=section, text=text)

    def _edit(self, part: Section | Illustration | Repository) -> None:
        self.text.flush()
        dialog = PartDialog(self, self.session.workspace, self.dossier.id, part)
        if isinstance(part, Section):
            dialog.accepted.connect(lambda: self._go_to(part.id))
        dialog.open()

    def _go_to(self, section: str) -> None:
        self._wanted = section
        self.refresh(self.dossier)
        self.text.setFocus()

    def _remove(self, part: Section | Illustration | Repository) -> None:
        self.text.flush()
        self.session.do(remove_part, part=part)

    def _choose_image(self) -> None:
        paper, workspace = self.dossier.id, self.session.workspace

        def read(paths: list[Path]) -> None:
            self.session.jobs.in_process("Reading the image", _READ_IMAGE, {"path": paths[0]}, ask)

        def ask(image: bytes) -> None:
            PartDialog(self, workspace, paper, Illustration(image=image)).open()

        dialogs.pick_files(self, "Add an image", "Images (*.png *.jpg *.jpeg)", read)


class PartDialog(dialogs.FormDialog):
    """A section's title and place, an image's caption, or a link."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        paper: str,
        part: Section | Illustration | Repository,
    ) -> None:
        names = {Section: "Section", Illustration: "Image", Repository: "Link"}
        super().__init__(parent, names[type(part)])
        self._workspace, self._paper, self._part = workspace, paper, part
        self.title = QLineEdit(part.caption if isinstance(part, Illustration) else part.title)
        if isinstance(part, Illustration):
            self.preview = _thumbnail(part.image, self.devicePixelRatio())
            self.form.addRow(self.preview)
        self.add("Caption" if isinstance(part, Illustration) else "Title", self.title)
        if isinstance(part, Section):
            places = {False: "Before the results", True: "After the results"}
            self.closing = Select("Place", places, part.closing)
            self.add("Place", self.closing)
        elif isinstance(part, Repository):
            self.url = QLineEdit(part.url, placeholderText="https://")
            self.ours = tick_box("It is ours: leave it out of anonymous reports", part.ours)
            self.title.setPlaceholderText("Our code")
            self.add("Address", self.url)
            self.add("", self.ours)

    def save(self) -> None:
        title = self.title.text().strip()
        fields: dict[str, Any] = {"caption": title}
        if isinstance(self._part, Repository):
            fields = {"title": title, "url": self.url.text().strip(), "ours": self.ours.isChecked()}
        elif isinstance(self._part, Section):
            if not title:
                raise InputError("Give the section a title")
            fields = {"title": title, "closing": self.closing.value}
        part: Any = self._part
        save_part(self._workspace, paper=self._paper, part=part, **fields)


def _thumbnail(image: bytes, ratio: float) -> QLabel:
    made, pixmap = named(label(), "The image"), QPixmap()
    if pixmap.loadFromData(image):
        size = pixmap.size().scaled(QSize(428, 240) * ratio, Qt.AspectRatioMode.KeepAspectRatio)
        pixmap = pixmap.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        pixmap.setDevicePixelRatio(ratio)
        made.setPixmap(pixmap)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made
