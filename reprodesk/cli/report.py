"""`report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from reprodesk.cli.output import FILE, NEW_FILE, json_option, print_json, show_progress
from reprodesk.common.errors import InputError

if TYPE_CHECKING:
    from reprodesk.workspace.reader import Reader


@click.command()
@click.argument("workspace", type=FILE)
@click.option("--out", required=True, type=NEW_FILE, help="A .pdf, .html, .md, .docx or .tex file.")
@click.option("--paper", "wanted", multiple=True, help="An id, or words to search for. Repeatable.")
@click.option("--tag", default="", help="Only the papers with this tag.")
@click.option("--title", default="", help="The report’s title.")
@click.option("--summary", is_flag=True, help="Only the Reproducibility Challenge’s summary.")
@click.option("--anonymous", is_flag=True, help="For the authors: without our names and links.")
@json_option
def report(
    workspace: Path,
    out: Path,
    wanted: tuple[str, ...],
    tag: str,
    title: str,
    summary: bool,
    anonymous: bool,
    as_json: bool,
) -> None:
    """Write a report on a workspace's papers, or on some of them."""
    from reprodesk.common.words import count
    from reprodesk.exchange.report.writing import check_name, write_report
    from reprodesk.workspace import opening

    check_name(out)
    with opening.opened(workspace, progress=show_progress) as opened:
        papers = _select(opened, workspace.name, wanted, tag)
        notice = write_report(
            opened,
            out,
            papers,
            summary=summary,
            anonymous=anonymous,
            title=title,
            progress=show_progress,
        )
    if notice:
        click.echo(notice, err=True)
    if as_json:
        print_json({"file": out, "papers": len(papers)})
    else:
        click.echo(f"Wrote {out}: {count(len(papers), 'paper')}")


def _select(workspace: "Reader", name: str, wanted: tuple[str, ...], tag: str) -> list[str]:
    from reprodesk.workspace import overview

    papers: list[str] = []
    for words in wanted or ("",):
        known = workspace.dossier(words) if words else None
        found = (
            [known.id]
            if known
            else overview.ids(workspace, overview.find(workspace, words, tag=tag))
        )
        if not found:
            terms = (words and f" that matches “{words}”", tag and f" with the tag “{tag}”")
            raise InputError(f"{name} has no paper{''.join(terms)}")
        papers += found
    return list(dict.fromkeys(papers))
