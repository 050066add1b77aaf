"""What the user is shown of a table before it is imported."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from reprodesk.common.words import count
from reprodesk.exchange.importing.mapping import Choices
from reprodesk.exchange.importing.run import MappedTable
from reprodesk.exchange.importing.study import unfamiliar
from reprodesk.exchange.references.fields import one_line

_EXAMPLES = 4


@dataclass(frozen=True)
class Preview:
    mapped: MappedTable
    examples: dict[str, str]  # by column
    unfamiliar: dict[str, Counter[str]]

    @property
    def summary(self) -> str:
        table, choices = self.mapped.table, self.mapped.choices
        sort = "intervals of time" if choices.is_time_log else "references"
        sort = "papers with their ratings" if choices.is_study and not choices.is_time_log else sort
        return f"{table.name}: {count(len(table) + len(table.bad_rows), 'row')}, read as {sort}."

    def choosing(self, choices: Choices) -> "Preview":
        """With other choices. It reads every row of the columns that hold answers."""
        mapped = replace(self.mapped, choices=choices)
        return Preview(mapped, self.examples, unfamiliar(mapped.table, choices))


def preview(mapped: MappedTable) -> Preview:
    table, examples = mapped.table, {}
    for column in table.columns:
        cells = dict.fromkeys(filter(None, table.opening(column)))
        examples[column] = " · ".join(one_line(cell[:80]) for cell in islice(cells, _EXAMPLES))
    return Preview(mapped, examples, {}).choosing(mapped.choices)
