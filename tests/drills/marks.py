import pytest


def slow_except(quick, values):
    """The values as test parameters, of which only `quick` is in the default run."""
    assert quick in values
    return [value if value == quick else pytest.param(value, marks=pytest.mark.slow) for value in values]
