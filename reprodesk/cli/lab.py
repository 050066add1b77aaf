"""`merge` and `agreement`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from reprodesk.cli.output import (
    FILE,
    FOLDER,
    json_option,
    print_json,
    print_results,
    print_table,
    show_progress,
)
from reprodesk.common.words import count

if TYPE_CHECKING:
    from reprodesk.workspace.reader import Reader


@click.command()
@click.argument("workspace", type=FILE)
@click.argument("others", metavar="OTHER...", type=FILE, nargs=-1, required=True)
@click.option("--preview", is_flag=True, help="Say what would change, and merge nothing.")
@json_option
def merge(workspace: Path, others: tuple[Path, ...], preview: bool, as_json: bool) -> None:
    """Take in colleagues' files, after a backup. Their files are not changed."""
    from reprodesk.workspace import colleague, conflicts, opening
    from reprodesk.workspace.actions.imports import group_same_records

    with opening.opened(workspace, progress=show_progress) as opened:
        # Every file is checked before any is merged.
        to_check = others if preview else others[1:]
        gains = [colleague.preview(opened, path, show_progress) for path in to_check]
        if not preview:
            gains = [colleague.merge_file(opened, p, progress=show_progress) for p in others]
        linked = similar = 0
        if not preview and any(each.papers for each in gains):
            from reprodesk.workspace.duplicates import suggestions

            linked, similar = group_same_records(opened), len(suggestions(opened, show_progress))
        namesakes = _namesakes(opened)
        found, clashes = conflicts.conflicts(opened), conflicts.clashes(opened)
    if as_json:
        gained = sum(each.changes for each in gains)
        unsettled = [
            {
                "paper": conflict.title,
                "field": conflict.subject,
                "values": [{"by": side.author, "value": side.text} for side in conflict.sides],
            }
            for conflict in found
        ]
        print_json(
            {"gained": gained, "files": gains, "conflicts": unsettled, "clashes": clashes}
            | {"linked": linked, "similar_titles": similar, "namesakes": namesakes}
        )
        return
    for each in gains:
        print_table([f"{each.file}:"], [[f"  {line}"] for line in each.lines()])
    if linked:
        click.echo(f"Grouped {count(linked, 'new paper')} with the same record, imported here too.")
    if similar:
        click.echo(f"{count(similar, 'pair')} of similar titles to rule on: see Lab > Duplicates.")
    if namesakes:
        heading = "Counted as different people, until joined under Lab > Members:"
        print_table([heading], [[f"  {name}"] for name in namesakes])
    rows = [
        [c.title[:40], c.subject, " | ".join(f"{s.text[:40]} ({s.author})" for s in c.sides)]
        for c in found
    ]
    rows += [[c.title[:40], "Trash", f"Removed ({c.removed_by}) | Worked on"] for c in clashes]
    if rows:
        click.echo("\nTo settle in the window, under Lab > Conflicts:")
        print_table(["Paper", "Field", "Values"], rows)


def _namesakes(workspace: "Reader") -> list[str]:
    """Members who are told apart only by a number, as in "Reviewer A (2)"."""
    names = dict.fromkeys(workspace.names.values())
    return [name for name in names if name.rpartition(" (")[0] in names]


@click.command()
@click.argument("workspace", type=FILE)
@click.option("--out", type=FOLDER, help="Also write every table there, as CSV.")
@json_option
def agreement(workspace: Path, out: Path | None, as_json: bool) -> None:
    """Measure agreement between reviewers, question by question."""
    from reprodesk.study.agreement.analysis import analyse, nothing_to_compare
    from reprodesk.workspace import lab_summary, opening

    with opening.opened(workspace, progress=show_progress) as opened:
        ratings, model = lab_summary.overlap(opened), opened.model
    report = analyse(ratings, model, show_progress)
    if out:
        from reprodesk.exchange.results import save_all

        save_all(report.results, out)
    if not report.questions:
        click.echo(nothing_to_compare(ratings.withheld), err=as_json)
    if as_json:
        print_json(report.by_column())
    elif report.results:
        by_question, _, forecast = report.results
        print_results([by_question])
        click.echo(forecast.reading)
