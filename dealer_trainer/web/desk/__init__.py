"""The ruling desk: for what happened last night, and what was right."""
