"""The change log, its derived tables, sync, migrations and user actions."""
