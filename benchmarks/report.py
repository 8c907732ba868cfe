"""Formats results as the rows of a Markdown table."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    ratio: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    target: tuple[str, bool] | None = None
    """The text of a target that is not a ratio, and whether it was met."""

    @classmethod
    def of_times(cls, measure: str, ours: float, baseline: float, at_most: float | None = None) -> "Row":
        return cls(
            measure, f"{ours * 1000:.2f} ms", f"{baseline * 1000:.2f} ms", ours / baseline, at_most=at_most
        )

    def __str__(self) -> str:
        target = self.target
        if self.ratio is not None and self.at_least:
            target = f"at least {self.at_least}×", self.ratio >= self.at_least
        if self.ratio is not None and self.at_most:
            target = f"at most {self.at_most}×", self.ratio <= self.at_most
        verdict = f"{target[0]}{'' if target[1] else ': MISSED'}" if target else "none"
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}×"
        return f"| {self.measure} | {self.ours} | {self.baseline} | {ratio} | {verdict} |"


HEADING = "| measure | Pylos | baseline | ratio | target |\n|---|---|---|---|---|"
