"""The Authors part: a drafted message, and the log of contact."""

from PySide6.QtWidgets import QApplication, QWidget

from reprodesk.common.words import day_name
from reprodesk.gui.claims.parts import RecordList, text_box
from reprodesk.gui.claims.tab import AttemptView, ResultsTab
from reprodesk.gui.widgets.basic import button, column
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import DayEdit, Select
from reprodesk.review.appraisal import draft_message
from reprodesk.review.attempt import Attempt
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import REPLIES, Contact
from reprodesk.workspace.actions.checklists import available
from reprodesk.workspace.actions.obstacles import log_entry, remove_entry
from reprodesk.workspace.workspace import Workspace


class AuthorsView(AttemptView):
    def __init__(self, tab: ResultsTab) -> None:
        super().__init__(tab)
        workspace = self.session.workspace
        self.contacts = RecordList(
            "Contact with the authors",
            "Draft a message from the open obstacles and unmet checklist items, or log one that "
            "you have sent. ReproDesk sends nothing.",
            {
                "Draft a message…": self._draft,
                "Log…": lambda: self._edit(Contact(day=workspace.clock.today())),
            },
            self._edit,
            lambda contact: self.session.do(remove_entry, entry=contact),
        )
        self.fill(column(self.contacts, margins=10))

    def show_logbook(self, logbook: Logbook) -> None:
        contacts = sorted(logbook.all(Contact), key=lambda contact: contact.day)
        rows = [(day_name(c.day), c.asked, REPLIES[c.reply]) for c in contacts]
        self.contacts.show_records(contacts, ("Sent", "We asked", "Reply"), rows)

    def _edit(self, contact: Contact) -> None:
        ContactDialog(self, self.session.workspace, self.logbook.attempt, contact).open()

    def _draft(self) -> None:
        DraftDialog(self, self.session.workspace, self.logbook).open()


class ContactDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, attempt: Attempt, contact: Contact
    ) -> None:
        super().__init__(parent, "Contact with the authors")
        self._workspace, self._attempt, self._contact = workspace, attempt, contact
        self.day, self.reply = DayEdit("Sent", contact.day), Select("Reply", REPLIES, contact.reply)
        self.asked = text_box("We asked", contact.asked, 7)
        self.answer = text_box("They said", contact.answer, 5)
        self.add("Sent", self.day)
        self.add("We asked", self.asked)
        self.add("Reply", self.reply)
        self.add("They said", self.answer)
        self.setMinimumWidth(560)
        self.answer.textChanged.connect(lambda: self.reply.choose("answered"))

    def save(self) -> None:
        log_entry(
            self._workspace,
            attempt=self._attempt,
            entry=self._contact,
            day=self.day.day,
            asked=self.asked.toPlainText().strip(),
            reply=self.reply.value,
            answer=self.answer.toPlainText().strip(),
        )


class DraftDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, logbook: Logbook) -> None:
        intro = "Edit the draft, then paste it into your mail program."
        super().__init__(parent, "Message to the authors", "Copy, and log as sent today", intro)
        self._workspace, self._attempt = workspace, logbook.attempt
        draft = draft_message(logbook, available(workspace).values(), workspace.my_name)
        self.message = text_box("Message", draft, 22)
        self.form.addRow(self.message)
        self.copy = button("Copy only", self._copy)
        self.buttons.addButton(self.copy, self.buttons.ButtonRole.ActionRole)
        self.message.textChanged.connect(lambda: self.copy.setText("Copy only"))
        self.setMinimumWidth(640)

    def save(self) -> None:
        today, text = self._workspace.clock.today(), self.message.toPlainText().strip()
        sent = Contact(day=today, asked=text, from_answers=True)
        log_entry(self._workspace, attempt=self._attempt, entry=sent)
        self._copy()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.message.toPlainText())
        self.copy.setText("Copied")
