"""`list`."""

from pathlib import Path

import click

from reprodesk.cli.output import FILE, json_option, print_json_array, print_table, show_progress


@click.command("list")
@click.argument("workspace", type=FILE)
@json_option
def list_papers(workspace: Path, as_json: bool) -> None:
    """List a workspace's papers and their answers."""
    from reprodesk.common.words import duration, percent
    from reprodesk.review.rubric import UP_FRONT
    from reprodesk.workspace import opening, overview

    with opening.opened(workspace, progress=show_progress) as opened:
        if not as_json:
            rows = overview.rows(opened, overview.find(opened)).values()
            print_table(
                ["Title", "Year", "Rated", "Chance", "Hands-on"],
                (
                    [
                        row.title[:70],
                        row.year,
                        f"{row.answered}/{len(UP_FRONT)}",
                        "" if row.chance is None else percent(row.chance),
                        duration(row.seconds) if row.seconds else "",
                    ]
                    for row in rows
                ),
            )
            return
        names = opened.names
        print_json_array(
            {
                "id": dossier.id,
                "title": dossier.paper.title,
                "doi": dossier.paper.doi or None,
                "arxiv": dossier.paper.arxiv or None,
                "year": dossier.paper.year,
                "authors": dossier.paper.authors,
                "tags": dossier.paper.tags,
                "consensus": dossier.consensus.answers,
                "annotations": [
                    {
                        "reviewer": names.get(reviewer, ""),
                        "answers": rating.answers,
                        "hindsight": rating.hindsight,
                        "notes": rating.notes,
                        "suggested": list(rating.suggested),
                    }
                    for reviewer, rating in dossier.ratings.items()
                ],
            }
            for dossier in opened.dossiers()
        )
