import json
import runpy
from statistics import mean


def test_the_labelled_papers_meet_the_targets(shared, cli):
    scorer = runpy.run_path(str(shared / "tools/score_extraction.py"))
    tolerances = scorer["CORE"] | scorer["JUDGED"]
    folder = shared / "data/papers"
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    files = [folder / f"{label['id']}.pdf" for label in labels]
    rows = json.loads(cli("extract", *files, "--json").stdout)

    right = {field: [] for field in tolerances}
    confident = []
    for label, row in zip(labels, rows, strict=True):
        for field, value, truth in scorer["comparisons"](label, row["fields"]):
            right[field].append(scorer["agrees"](value, truth, tolerances[field]))
            if row["evidence"].get(field, {}).get("confident"):
                confident.append(right[field][-1])

    assert mean(mean(right[field]) for field in scorer["CORE"]) >= 0.95
    assert mean(mean(right[field]) for field in scorer["JUDGED"]) >= 0.75
    assert mean(confident) >= 0.95
    assert len(confident) > sum(map(len, right.values())) / 2
