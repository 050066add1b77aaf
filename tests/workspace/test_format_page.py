import re
from dataclasses import fields

from reprodesk.common.files import RESOURCES
from reprodesk.review.record import Record, kinds


def test_the_manual_lists_every_kind_of_record_with_its_fields():
    page = (RESOURCES.parent / "docs/format.md").read_text("utf-8")
    table = page.partition("## Kinds of record")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` (†?) ?\|([^|]*)\|", table, re.M)
    documented = {kind: (bool(mark), re.findall(r"\w+", names)) for kind, mark, names in rows}
    assert documented == {
        name: (kind.OPINION, [field.name for field in fields(kind)[len(fields(Record)) :]])
        for name, kind in kinds().items()
    }
