"""What matters overall: each question's importance, and how the score depends on it."""

from reprodesk.forecast import wording
from reprodesk.gui.forecast.charts import BarChart
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import column, label, row, scrolling
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.dossier import Dossier
from reprodesk.review.rubric import QUESTIONS


class OverallView(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.importance = BarChart("Importance of each question", signed=False)
        self.question, self.dependence = Select("Question"), BarChart("Score by answer")
        self.question.activated.connect(lambda: self.refresh(self.dossier))
        self.skill = label(role="small", wrap=True)
        body = column(
            label("How far each question moves the score, on average", "strong", wrap=True),
            self.importance,
            row(label("How the score depends on", "strong"), self.question, None),
            self.dependence,
            self.skill,
            None,
            margins=14,
            spacing=8,
        )
        self.setLayout(column(scrolling(body)))

    def refresh(self, dossier: Dossier) -> None:
        model = self.session.workspace.model_for(dossier)
        used = model.ranking
        self.importance.show_bars([(QUESTIONS[key].label, e.importance) for key, e in used.items()])
        self.question.offer({key: QUESTIONS[key].label for key in used})
        key = self.question.value
        self.dependence.show_bars(wording.steps(key, used[key]) if key else [])
        self.skill.setText(f"{wording.ASSOCIATIONS} {wording.skill(model)}")
