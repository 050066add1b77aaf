"""Bibliographic records in and out: BibTeX, RIS, MEDLINE, CSL-JSON and tables."""
