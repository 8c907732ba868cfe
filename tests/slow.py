"""Splits a test's cases between the default run and `scripts/test --all`."""

import pytest


def slow(*values, id=None):
    """Returns a case for `parametrize` that only `--all` runs."""
    return pytest.param(*values, id=id, marks=pytest.mark.slow)


def sampled(cases, every):
    """Returns the cases for `parametrize`, marked so that the default run takes one in `every`."""
    return [slow(case) if number % every else case for number, case in enumerate(cases)]


def in_two_parts(count):
    """Splits `range(count)` into two cases: a twentieth for the default run, and the rest for `--all`."""
    few = max(1, count // 20)
    return [pytest.param(range(few), id="few"), slow(range(few, count), id="rest")]
