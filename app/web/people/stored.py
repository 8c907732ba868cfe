"""What the privacy page says of each table. A test holds it against the schema."""

from typing import NamedTuple

from app.settings import Settings
from app.store import admin, former_devices
from pylos.text import Plural, Text, joined


class Topic(NamedTuple):
    tables: tuple[str, ...]
    title: Text
    what: Text
    who: Text
    how_long: Text
    is_on: bool = True


def topics_of(settings: Settings) -> list[Topic]:
    until_forgotten = Text("Until you choose “Forget me”.")
    listing = Text(
        "Public games are also on the home page and on their players' pages: "
        "those from “Play now”, open rooms, and those that you choose to list."
    )
    return [
        Topic(
            ("people", "merged_people", "ratings", "followups"),
            Text("You"),
            Text("The name that you typed, a random number for you, your results, rating and last options."),
            Text("Anybody who has the link to your page sees your name and rating."),
            joined(
                until_forgotten,
                Plural(
                    "If you never play or write, a day after your last visit.",
                    "If you never play or write, %(n)s days after your last visit.",
                    n=settings.unplayed_days,
                ),
            ),
        ),
        Topic(
            ("devices", "former_devices", "links"),
            Text("Your devices"),
            Text(
                "For each one, a fingerprint of its cookie, its kind, such as “iPad · Safari”, "
                "and when it was last used. Also the codes that add a device."
            ),
            Text("Only you."),
            joined(
                Text("Until you sign it out. A code lasts 10 minutes."),
                Text(
                    "The fingerprint stays for %(days)s days more, "
                    "or for as long as somebody has blocked you.",
                    days=former_devices.KEPT_DAYS,
                ),
            ),
        ),
        Topic(
            ("rooms", "members", "seats", "rematches"),
            Text("Games"),
            Text(
                "The moves, times and names, and a short number made from the internet address "
                "of whoever made the room, which many addresses share."
            ),
            joined(Text("Anybody who has the game's link."), *([listing] if settings.lobby else [])),
            joined(
                Text("A game stays, and loses your name if you choose “Forget me”."),
                Text("One that you imported then loses every name, and you can delete it before."),
                Plural(
                    "A room with no move is deleted after a day.",
                    "A room with no move is deleted after %(n)s days.",
                    n=settings.unplayed_days,
                ),
                Plural(
                    "A game that nobody returns to ends after a day.",
                    "A game that nobody returns to ends after %(n)s days.",
                    n=settings.abandoned_days,
                ),
            ),
        ),
        Topic(
            ("chat",),
            Text("Chat"),
            Text("What you write, with your name and the time."),
            Text(
                "The players' chat is theirs alone, but a tournament's host can read it. Anybody who has "
                "the link can read the spectators' chat."
            ),
            Text("As long as the game, or until you choose “Forget me”."),
            settings.chat,
        ),
        Topic(
            ("rivals", "blocks", "seekers", "bots_online"),
            Text("Other people"),
            Text(
                "Your score against each opponent, whom you have blocked and under which name, "
                "and whether you are looking for a game or are a bot that is online."
            ),
            Text(
                "The two of you see your score. Only you see whom you have blocked. "
                "Everybody sees that somebody is looking for a game, but not who."
            ),
            Text("Until you choose “Forget me”. A search for a game is deleted after about an hour."),
        ),
        Topic(
            ("attempts", "dailies"),
            Text("Progress"),
            Text(
                "Which puzzles you tried and solved, and when. Your place in the course, "
                "and your steps and stars against the computer."
            ),
            Text("Only you."),
            until_forgotten,
        ),
        Topic(
            ("tournaments", "matches", "entries", "tournament_codes"),
            Text("Tournaments"),
            Text("The players' names, pairings and results."),
            Text("Anybody who has the tournament's link."),
            Text("Until its host deletes it. It loses your name if you choose “Forget me”."),
            settings.tournaments,
        ),
        Topic(
            ("subscriptions", "outbox", "push_key"),
            Text("Notifications"),
            Text("If you turn them on, your browser's address and keys for them, and those yet to be sent."),
            Text("They pass, encrypted, through a service of your browser's maker."),
            Text("Until you turn them off, or sign the device out."),
            settings.push,
        ),
        Topic(
            ("reports", "reported_devices"),
            Text("Reports"),
            Text(
                "Who sent one and why, a copy of the name or message with the messages around it, "
                "and the fingerprints of the reported person's cookies."
            ),
            Text("The host of this site."),
            Text("Until the host closes it, even if the reported person chooses “Forget me”."),
        ),
        Topic(
            ("banned_devices",),
            Text("Bans"),
            Text("Who is banned, and the fingerprints of their devices' cookies."),
            Text("The host of this site."),
            Text("Until the ban is lifted, even after “Forget me”."),
        ),
        Topic(
            ("allowed_words", "reset_names"),
            Text("Names"),
            Text(
                "The words that the host allows in names, "
                "and a fingerprint of each name that the host has removed."
            ),
            Text("The host of this site."),
            Text("Until the host changes them."),
        ),
        Topic(
            ("admin_secrets", "admin_log", "solving", "uptime"),
            Text("Running the site"),
            Text(
                "The host's sessions, a list of what the host did to which person or room, "
                "and what the server is working on."
            ),
            Text("The host of this site."),
            Text(
                "A session lasts %(session)s days, and the list %(log)s days.",
                session=admin.SESSION_DAYS,
                log=admin.LOG_DAYS,
            ),
        ),
    ]
