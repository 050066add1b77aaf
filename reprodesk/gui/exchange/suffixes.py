"""The names of files that are for importing, as opposed to opening as a workspace."""

_REFERENCES = ".bib", ".bibtex", ".ris", ".nbib", ".enw", ".ciw", ".json", ".txt"
IMPORTED = ".pdf", *_REFERENCES, ".csv", ".tsv", ".xlsx", ".xls", ".ods"
