"""`reprodesk extract`."""

from pathlib import Path

import click

from reprodesk.cli.output import json_option, print_json, print_table, show_progress
from reprodesk.common.errors import InputError
from reprodesk.common.words import count
from reprodesk.pdf.suggestions import Extraction, Suggestion
from reprodesk.review.rubric import QUESTIONS


@click.command()
@click.argument("pdfs", nargs=-1, required=True, type=click.Path(path_type=Path))
@json_option
def extract(pdfs: tuple[Path, ...], as_json: bool) -> None:
    """Suggest answers from PDFs, or folders of them, with the evidence for each."""
    from reprodesk.pdf.batch import extract_all, find_pdfs

    paths = find_pdfs(pdfs)
    if not paths:
        raise InputError(f"{', '.join(map(str, pdfs))}: there are no PDFs here")
    found = dict(extract_all(paths, show_progress))
    outcomes = [(click.format_filename(path), found[path]) for path in paths]
    if as_json:
        print_json([{"file": name, **_record(outcome)} for name, outcome in outcomes])
    else:
        for name, outcome in outcomes:
            if not isinstance(outcome, str):
                _print(name, outcome)
    errors = [outcome for _, outcome in outcomes if isinstance(outcome, str)]
    for error in errors:
        click.echo(f"Error: {error}", err=True)
    if errors:
        raise SystemExit(1)


def _suggestions(found: Extraction) -> dict[str, Suggestion]:
    # Among the answers, "authors" is their number.
    details = {"author_names" if key == "authors" else key: s for key, s in found.details.items()}
    return details | found.answers | found.counts


def _record(outcome: Extraction | str) -> dict[str, object]:
    if isinstance(outcome, str):
        return {"error": outcome}
    suggestions = _suggestions(outcome)
    fields = {key: _value(key, suggestion) for key, suggestion in suggestions.items()}
    fields["equations_by_page"] = dict(enumerate(outcome.equations_by_page, start=1))
    evidence = {
        key: {"confident": s.confident, "why": s.why, "places": s.places}
        for key, s in suggestions.items()
    }
    return {
        "sha256": outcome.sha256,
        "page_count": outcome.page_count,
        "fields": fields,
        "evidence": evidence,
        "passages": outcome.passages,
    }


def _value(key: str, suggestion: Suggestion) -> object:
    yes_no = key in QUESTIONS and QUESTIONS[key].kind == "yes_no"
    return suggestion.value == "Yes" if yes_no and suggestion.value else suggestion.value


def _print(name: str, found: Extraction) -> None:
    click.secho(f"{name} ({count(found.page_count, 'page')})", bold=True)
    print_table(
        ("Field", "Confident", "Suggestion"),
        (
            (key, "yes" if s.confident else "", s.why if s.value is None else s.value)
            for key, s in _suggestions(found).items()
        ),
    )
    click.echo()
