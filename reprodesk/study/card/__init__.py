"""The bundled model's card: our own answers to the MLI checklist."""
