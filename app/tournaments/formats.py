"""The formats. Each says how it pairs, what counts in it, and when it ends."""

from abc import ABC, abstractmethod
from typing import Literal

from app.tournaments.pairing import arena, round_robin, swiss
from app.tournaments.pairing.past import Pairings
from app.tournaments.standings import TieBreak
from app.tournaments.tournament import Conditions, FormatName, Tournament
from pylos.refusals import Malformed
from pylos.text import Text

MAX_PLAYERS, MAX_ROUNDS, MAX_MINUTES = 256, 20, 240


class Format(ABC):
    title: Text
    meaning: Text
    setting: Literal["rounds", "double", "minutes"]
    """The one of the conditions that gives its length."""
    tie_breaks: tuple[TieBreak, ...]
    max_players = MAX_PLAYERS
    has_rounds = True
    bye_points = 0
    counts_unplayed_rounds = False
    """Whether a round without a game counts in the tie-breaks, as by FIDE's rules of 2023."""
    why_no_pairing = Text("Everybody who is here has already met.")

    def check(self, conditions: Conditions) -> None:  # noqa: B027 (a format may have nothing to check)
        pass

    def title_for(self, conditions: Conditions) -> Text:
        return self.title

    def seconds_of_pairing(self, conditions: Conditions) -> float | None:
        return None

    def next_pairing_at(self, tournament: Tournament) -> float | None:
        """Says when a format without rounds pairs again."""
        return None

    def ends_early(self, tournament: Tournament) -> bool:
        return False

    @abstractmethod
    def rounds_for(self, conditions: Conditions, players: int) -> int: ...

    @abstractmethod
    def planned_rounds(self, tournament: Tournament) -> int:
        """Returns the total, as far as it can be known now."""

    @abstractmethod
    def can_pair(self, tournament: Tournament, players: list[int]) -> bool: ...

    @abstractmethod
    def pair(self, tournament: Tournament, now: float) -> Pairings: ...

    def has_games_left(self, tournament: Tournament) -> bool:
        """A tournament waits for those who sit out, and for a second player."""
        players, field = tournament.participants, tournament.field
        possible = (players, field, *(sorted((*field, one)) for one in players if one not in field))
        return len(players) < 2 or any(self.can_pair(tournament, each) for each in possible if len(each) > 1)


def _to_meet_all(players: int) -> int:
    return players - 1 + players % 2


class Swiss(Format):
    title, meaning = Text("Swiss"), Text("A set number of rounds. Equal scores meet, and nobody meets twice.")
    setting = "rounds"
    tie_breaks = "buchholz", "sonneborn_berger", "wins"
    bye_points, counts_unplayed_rounds = 1, True
    why_no_pairing = Text("Those who are here can't all get a new opponent. Bring somebody back, or finish.")

    def check(self, conditions: Conditions) -> None:
        if not 1 <= conditions.rounds <= MAX_ROUNDS:
            raise Malformed("bad_rounds", Text("A Swiss has from 1 to %(n)s rounds.", n=MAX_ROUNDS))

    def ends_early(self, tournament: Tournament) -> bool:
        return tournament.round < tournament.conditions.rounds

    def rounds_for(self, conditions: Conditions, players: int) -> int:
        """A small one has fewer, since nobody meets twice."""
        return min(conditions.rounds, _to_meet_all(players))

    def planned_rounds(self, tournament: Tournament) -> int:
        if not self.has_games_left(tournament):
            return tournament.round
        return max(tournament.round + 1, self.rounds_for(tournament.conditions, len(tournament.participants)))

    def can_pair(self, tournament: Tournament, players: list[int]) -> bool:
        return tournament.round < tournament.conditions.rounds and swiss.can_pair(tournament, players)

    def pair(self, tournament: Tournament, now: float) -> Pairings:
        return swiss.pair_round(tournament)

    def has_games_left(self, tournament: Tournament) -> bool:
        return tournament.round < tournament.conditions.rounds and super().has_games_left(tournament)


class RoundRobin(Format):
    title, meaning = Text("Round robin"), Text("Everybody meets everybody. Best for up to ten players.")
    setting = "double"
    tie_breaks = "direct", "sonneborn_berger", "wins"
    max_players = 40

    def title_for(self, conditions: Conditions) -> Text:
        return Text("Double round robin") if conditions.double else self.title

    def rounds_for(self, conditions: Conditions, players: int) -> int:
        return _to_meet_all(players) * (2 if conditions.double else 1)

    def planned_rounds(self, tournament: Tournament) -> int:
        """Those who sit out count, so the total falls only when somebody leaves."""
        return tournament.round + round_robin.fewest_rounds(
            round_robin.unplayed(tournament, tournament.participants)
        )

    def can_pair(self, tournament: Tournament, players: list[int]) -> bool:
        return bool(round_robin.unplayed(tournament, players))

    def pair(self, tournament: Tournament, now: float) -> Pairings:
        return round_robin.pair_round(tournament)


class Arena(Format):
    title, meaning = Text("Arena"), Text("A set time. Whoever finishes is paired again, so nobody waits.")
    setting = "minutes"
    tie_breaks = "wins", "sonneborn_berger"
    has_rounds = False

    def check(self, conditions: Conditions) -> None:
        if not 0 < conditions.minutes <= MAX_MINUTES:
            raise Malformed(
                "bad_minutes", Text("An arena lasts more than 0 and at most %(n)s minutes.", n=MAX_MINUTES)
            )

    def seconds_of_pairing(self, conditions: Conditions) -> float:
        return 60 * conditions.minutes

    def next_pairing_at(self, tournament: Tournament) -> float | None:
        return None if tournament.ends_at is None else arena.next_pairing_at(tournament)

    def rounds_for(self, conditions: Conditions, players: int) -> int:
        return 0

    def planned_rounds(self, tournament: Tournament) -> int:
        return tournament.round

    def can_pair(self, tournament: Tournament, players: list[int]) -> bool:
        return True

    def pair(self, tournament: Tournament, now: float) -> Pairings:
        return arena.pair_round(tournament, now)

    def has_games_left(self, tournament: Tournament) -> bool:
        return tournament.ends_at is not None or not tournament.round


FORMATS: dict[FormatName, Format] = {"swiss": Swiss(), "round_robin": RoundRobin(), "arena": Arena()}
