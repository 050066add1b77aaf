"""The sample workspace, made by the same actions that a reviewer uses."""

import tomllib
from datetime import timedelta
from pathlib import Path

from reprodesk.common.files import SAMPLES
from reprodesk.review.checklist import bundled_checklists
from reprodesk.workspace import opening, sync
from reprodesk.workspace.actions import attempts, checklists, effort, papers, ratings


def create_sample(path: Path) -> None:
    workspace = opening.create(path)
    today, mli = workspace.clock.today(), bundled_checklists()["mli"]
    try:
        for sample in tomllib.loads((SAMPLES / "sample.toml").read_text("utf-8"))["papers"]:
            details = {
                name: sample[name] for name in ("title", "year", "venue", "tags") if name in sample
            }
            paper = papers.add_paper(workspace, **details).id
            ratings.answer(workspace, paper=paper, answers=sample.get("answers", {}))
            for item, verdict in sample.get("checklist", {}).items():
                checklists.judge(
                    workspace, paper=paper, checklist=mli, items=[item], verdict=verdict
                )
            day = today - timedelta(sample.get("started_days_ago", 1))
            if "started_days_ago" in sample:
                attempt = attempts.start_attempt(workspace, paper=paper, started=day)
            for offset, line in enumerate(sample.get("time", [])):
                effort.enter_time(workspace, paper=paper, line=f"{line} {day + timedelta(offset)}")
            if "reproduced_days_ago" in sample:
                ended = today - timedelta(sample["reproduced_days_ago"])
                attempts.change_attempt(workspace, attempt=attempt, state="reproduced", ended=ended)
        with workspace.transaction() as db:
            db.execute("DELETE FROM undo_steps")
        sync.sync(workspace)
    finally:
        workspace.close()
