"""`merge` and `agreement`."""

from pathlib import Path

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


@click.command()
@click.argument("workspace", type=FILE)
@click.argument("others", metavar="OTHER...", type=FILE, nargs=-1, required=True)
@click.option("--preview", is_flag=True, help="Say what would change, and merge nothing.")
@json_option
def merge(workspace: Path, others: tuple[Path, ...], preview: bool, as_json: bool) -> None:
    """Take in colleagues' files, after a backup. Their files are not changed."""
    from reprodesk.workspace import colleague, conflicts, opening

    with opening.opened(workspace, progress=show_progress) as opened:
        # Every file is checked before any is merged.
        to_check = others if preview else others[1:]
        gains = [colleague.preview(opened, path, show_progress) for path in to_check]
        if not preview:
            gains = [colleague.merge_file(opened, p, progress=show_progress) for p in others]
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
        print_json({"gained": gained, "files": gains, "conflicts": unsettled, "clashes": clashes})
        return
    for each in gains:
        print_table([f"{each.file}:"], [[f"  {line}"] for line in each.lines()])
    rows = [
        [c.title[:40], c.subject, " | ".join(f"{s.text[:40]} ({s.author})" for s in c.sides)]
        for c in found
    ]
    rows += [[c.title[:40], "Trash", f"Removed ({c.removed_by}) | Worked on"] for c in clashes]
    if rows:
        click.echo("\nTo settle in the window, under Lab > Conflicts:")
        print_table(["Paper", "Field", "Values"], rows)


@click.command()
@click.argument("workspace", type=FILE)
@click.option("--out", type=FOLDER, help="Also write every table there, as CSV.")
@json_option
def agreement(workspace: Path, out: Path | None, as_json: bool) -> None:
    """Measure agreement between reviewers, question by question."""
    from reprodesk.study.agreement import analyse, nothing_to_compare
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
