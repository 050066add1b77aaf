"""`claims`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from reprodesk.cli.output import FILE, NEW_FILE, json_option, print_json, print_table, show_progress
from reprodesk.cli.tables import table_options
from reprodesk.exchange.outputs import check_output
from reprodesk.exchange.tables.options import TableOptions

if TYPE_CHECKING:
    from reprodesk.review.comparison import Comparison


@click.command()
@click.argument("table", type=FILE)
@click.option("--tolerance", default="10%", show_default=True, help="Such as 5% or 2pt.")
@click.option("--out", type=NEW_FILE, help="Also save a .tex or .csv table, or a plot.")
@table_options
@json_option
def claims(
    table: Path, tolerance: str, out: Path | None, options: TableOptions, as_json: bool
) -> None:
    """Compare a table of claimed results with reproduced ones."""
    from dataclasses import asdict

    from reprodesk.exchange.claims_table import by_paper, read_claims
    from reprodesk.review.attempt import STATES
    from reprodesk.review.comparison import Comparison, parse_tolerance, tally
    from reprodesk.review.outcome import suggest
    from reprodesk.study.claim_results import claims_grid

    limit = parse_tolerance(tolerance)
    named = read_claims(table, options, show_progress)
    compared = [(paper, Comparison(claim, limit)) for paper, claim in named]
    papers = by_paper(compared)
    if out:
        from reprodesk.exchange.claims_saving import save_comparisons

        check_output(out, [table])
        save_comparisons(papers, out)
    suggestions = {paper: suggest(comparisons) for paper, comparisons in papers.items()}
    if as_json:
        outcomes = [
            {"paper": paper, "outcome": made.outcome, "reason": made.reason, **asdict(made)}
            for paper, made in suggestions.items()
        ]
        rows = [_as_json(*pair) for pair in compared]
        print_json({"claims": rows, "papers": outcomes, "tolerance": str(limit)})
        return
    for paper, comparisons in papers.items():
        made = suggestions[paper]
        print_table([": ".join(filter(None, (paper, tally(comparisons))))], ())
        print_table(*claims_grid(comparisons))
        for comparison in comparisons:
            for warning in comparison.warnings:
                print_table([f"{comparison.claim.name}: {warning}"], ())
        outcome = STATES[made.outcome] if made.outcome else "none yet"
        click.echo(f"Suggested outcome: {outcome}. {made.reason}\n")
    click.echo(f"A positive gap is worse than published. The tolerance is {limit}.")


def _as_json(paper: str, comparison: "Comparison") -> dict[str, object]:
    claim = comparison.claim
    stored = "dataset method baseline setting metric better kind claimed spread n runs reduced"
    derived = "sd interval gap relative_gap gap_interval verdict warnings"
    return {
        "paper": paper,
        **{name: getattr(claim, name) for name in stored.split()},
        "mean": claim.mean,
        **{name: getattr(comparison, name) for name in derived.split()},
        "reason": "the reviewer’s judgement" if claim.decided else comparison.ruling[1],
    }
