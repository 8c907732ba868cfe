"""Puzzles that are played one after another: a chapter's, or a worksheet's."""

from typing import NamedTuple
from urllib.parse import urlencode

from app.study.course import CHAPTERS, Chapter


class PuzzleSet(NamedTuple):
    name: str
    """A chapter's name, or the ids of a worksheet's puzzles."""
    puzzles: tuple[str, ...]
    chapter: Chapter | None

    @classmethod
    def of(cls, name: str) -> "PuzzleSet":
        chapter = CHAPTERS.get(name)
        return cls(name, chapter.puzzles if chapter else tuple(dict.fromkeys(name.split())), chapter)

    def number_of(self, puzzle: str) -> int:
        return self.puzzles.index(puzzle) + 1

    def url(self, number: int) -> str:
        """After the last puzzle comes the course's contents, or the worksheet."""
        if number <= len(self.puzzles):
            return f"/puzzles/{self.puzzles[number - 1]}?{urlencode({'set': self.name})}"
        return "/learn/course" if self.chapter else f"/puzzles/sheet?{urlencode({'ids': self.name})}"
