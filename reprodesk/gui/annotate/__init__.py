"""The rubric's form."""
