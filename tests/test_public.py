"""The engine's example in docs/public.md runs as it is written."""

import re
from pathlib import Path

PAGE = (Path(__file__).parent.parent / "docs" / "public.md").read_text("utf-8")


def test_the_engines_example_runs_and_imports_the_names_that_are_promised():
    section = PAGE.partition("## The engine")[2]
    example = re.search(r"```python\n(.*?)```", section, re.S)[1]
    exec(example, {})
    imported = {name for names in re.findall(r"(?m)^from .* import (.*)", example) for name in names.split(", ")}
    first_cells = " ".join(re.findall(r"(?m)^\| ([^|]+)", section))
    assert set(re.findall(r"`(\w+)", first_cells)) == imported
