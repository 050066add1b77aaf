"""Dialogs. None blocks: each opens over its window and calls back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QGridLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QListWidget,
    QMessageBox,
    QProgressBar,
    QToolButton,
    QTreeView,
    QWidget,
)

from reprodesk.common import files
from reprodesk.common.errors import ReproDeskError
from reprodesk.gui import theme
from reprodesk.gui.jobs import Job
from reprodesk.gui.widgets.basic import (
    button,
    column,
    label,
    literal,
    named,
    row,
    say,
    styled,
    tab_stops,
)
from reprodesk.workspace import profile

_Role = QDialogButtonBox.ButtonRole


class FormDialog(QDialog):
    """Subclasses add fields and define `save`. If that raises, the dialog stays and says why."""

    def __init__(self, parent: QWidget, title: str, verb: str = "Save", intro: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setVerticalSpacing(8)
        self.problem = label(role="warning", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox()
        self.confirm = styled(self.buttons.addButton(verb, _Role.AcceptRole), "primary")
        self.cancel = self.buttons.addButton("Cancel", _Role.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        top = [label(intro, wrap=True)] if intro else []
        self.setLayout(column(*top, self.form, self.problem, self.buttons, margins=16, spacing=12))
        self.confirm.setDefault(True)  # only now, or the dialog forgets it when the focus moves

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for ticks in self.findChildren(QListWidget):
            ticks.doItemsLayout()  # its rows were measured before the style gave them padding
        if self.focusWidget() in (None, self.confirm):
            fields = (stop for stop in tab_stops(self) if stop.parent() is not self.buttons)
            next(fields, self.confirm).setFocus()

    def add(self, name: str, field: QWidget | QLayout) -> None:
        if isinstance(field, QWidget) and not field.accessibleName():
            field.setAccessibleName(name)
        self.form.addRow(label(name), field)

    def default_to_cancel(self) -> None:
        """For a step that cannot be taken back: neither Enter nor the eye should land on it."""
        styled(self.confirm, "")
        self.style().unpolish(self.confirm)
        self.style().polish(self.confirm)
        self.cancel.setDefault(True)

    def save(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.save()
        except ReproDeskError as error:
            say(self.problem, str(error))
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        else:
            super().accept()


class ReadingDialog(FormDialog):
    """Something to read and close."""

    def __init__(self, parent: QWidget, title: str, intro: str) -> None:
        super().__init__(parent, title, "Close", intro)
        self.cancel.hide()

    def save(self) -> None:
        """There is nothing to change here."""


class Waiting(QDialog):
    """A job's progress and its Cancel button. It closes when the job ends."""

    def __init__(self, parent: QWidget, job: Job) -> None:
        super().__init__(parent)
        self.setWindowTitle(job.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        self._job, self._what = job, label(f"{job.title}…")
        self._bar = named(QProgressBar(textVisible=False, maximum=0), "Progress")
        self.cancel = button("Cancel", self.reject)
        self.setLayout(
            column(self._what, self._bar, row(None, self.cancel), margins=16, spacing=12)
        )
        job.progressed.connect(self._progressed)
        job.finished.connect(self.accept)
        self.setFocus()  # it may open while someone is typing, whose next space would cancel

    def reject(self) -> None:
        self.cancel.setEnabled(False)
        self._what.setText("Cancelling…")
        self._job.cancel()

    def _progressed(self, done: int, total: int, what: str) -> None:
        if total and self.cancel.isEnabled():
            self._what.setText(f"{what}…")
            self._bar.setRange(0, total)
            self._bar.setValue(done)


def ask(
    parent: QWidget,
    question: str,
    detail: str,
    answers: Mapping[str, Callable[[], object]],
    *,
    cancel: str = "Cancel",
) -> QMessageBox:
    """Each answer is a button. Escape, and Enter until another is chosen, cancel."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("ReproDesk")
    box.setText(question)
    box.setInformativeText(detail)
    for part in box.findChildren(QLabel):
        part.setTextFormat(Qt.TextFormat.PlainText)
        part.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if part.text() == question and (detail or answers):
            styled(part, "strong")
    box.setTextFormat(Qt.TextFormat.PlainText)
    for text, then in answers.items():
        made = box.addButton(literal(text), QMessageBox.ButtonRole.AcceptRole)
        # Once the box has gone, since the answer may close the window that it belongs to.
        made.clicked.connect(lambda _=False, then=then: QTimer.singleShot(0, parent, then))
    box.setDefaultButton(box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    if detail and isinstance(grid := box.layout(), QGridLayout):
        grid.setColumnMinimumWidth(grid.columnCount() - 1, 380)  # or it wraps to the question
    box.open()
    return box


def tell(parent: QWidget, message: str, detail: str = "") -> QMessageBox:
    return ask(parent, message, detail, {}, cancel="OK")


def pick_files(
    parent: QWidget,
    title: str,
    filters: str,
    then: Callable[[list[Path]], object],
    *,
    many: bool = False,
) -> None:
    """`filters` is as in "Tables (*.csv *.xlsx);;All files (*)"."""
    dialog = _file_dialog(parent, title, filters, then)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if many else modes.ExistingFile)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.open()


def pick_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, "", lambda paths: then(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def pick_new_file(
    parent: QWidget,
    title: str,
    name: str,
    filters: str,
    then: Callable[[Path], object],
    *,
    may_replace: bool = True,
) -> None:
    """The path ends in the chosen filter's extension unless the user typed another."""

    def chosen(paths: list[Path]) -> None:
        if may_replace or not paths[0].exists():
            then(paths[0])
            return
        again = partial(pick_new_file, parent, title, name, filters, then, may_replace=False)
        answers = {"Choose another name…": again}
        ask(parent, f"{paths[0].name} already exists.", "It is left as it is.", answers)

    dialog = _file_dialog(parent, title, filters, chosen, "saving_folder")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)

    def follow(chosen: str) -> None:
        dialog.setDefaultSuffix(chosen.partition("*.")[2].replace(")", " ").partition(" ")[0])

    follow(filters)
    dialog.filterSelected.connect(follow)
    dialog.selectFile(name)
    dialog.open()


def _file_dialog(
    parent: QWidget,
    title: str,
    filters: str,
    then: Callable[[list[Path]], object],
    memory: str = "folder",
) -> QFileDialog:
    """Saving has its own `memory`, so that a report does not land among the files last read."""

    def picked() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        with suppress(OSError):  # a full disk must not stop an export to another
            profile.remember(**{memory: str(paths[0].parent)})
        then(paths)

    dialog = QFileDialog(parent, title, str(_starting_folder(memory)), filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Where Qt draws the dialog itself, its own arrows are black in either theme.
    for name, icon in (("back", "undo"), ("forward", "redo"), ("toParent", "up")):
        if tool := dialog.findChild(QToolButton, f"{name}Button"):
            tool.setIcon(theme.icon(icon))
    if listing := dialog.findChild(QTreeView):  # and its sizes and types are cut short
        listing.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        listing.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        listing.header().setStretchLastSection(False)
        listing.header().setResizeContentsPrecision(0)
        dialog.resize(820, 500)
    dialog.accepted.connect(picked)
    return dialog


def _reachable(folder: Path) -> bool:
    try:
        return folder.is_dir()
    except OSError:  # such as a share that is no longer ours to read
        return False


def _starting_folder(memory: str) -> Path:
    """Where the last such dialog ended; at first, beside the workspace or in Documents."""
    me = profile.load()
    if (last := me.window.get(memory)) and _reachable(Path(last)):
        return Path(last)
    beside = Path(me.recent[0]).parent if me.recent else None
    # The sample lives among the application's own files.
    if beside and beside != files.home().resolve() and _reachable(beside):
        return beside
    documents = user_documents_path()
    return documents if documents.is_dir() else Path.home()
