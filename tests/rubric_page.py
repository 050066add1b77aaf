"""Writes docs/rubric.md from the rubric's data file: `python -m tests.rubric_page`."""

from itertools import groupby
from pathlib import Path

from reprodesk.review.rubric import QUESTIONS

PAGE = Path(__file__).parent.parent / "docs/rubric.md"
INTRO = """\
# The rubric

These are the attributes of Raff (2019), *A Step Toward Quantifying Independently Reproducible
Machine Learning Research*, section 2.1, in our words. Unless a question says otherwise, it is about
the main text and not the appendix. Any may be left unanswered, which is not the same as No. A table
may head a column with the question's name, its key or Raff's heading.

Readability and difficulty are defined by what an implementation took, so they are asked as
estimates first and again in hindsight. This page is generated from `resources/rubric.toml`.
"""


def text():
    lines = [INTRO]
    for group, questions in groupby(QUESTIONS.values(), lambda question: question.group):
        lines += [f"## {group}\n", "| Question | Key; Raff's heading | Meaning |", "|---|---|---|"]
        for q in questions:
            levels = "".join(f"<br>**{level.value}**: {level.help}" for level in q.levels)
            lines.append(f"| {q.label} | `{q.key}`; `{q.column}` | {q.help}{levels} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
