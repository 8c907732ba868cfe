import pickle
import re

import pytest

from app.web.board.previews import can_draw
from app.web.http.languages import LANGUAGES, catalogue
from app.web.http.rendering import translate
from pylos.text import Plural
from scripts.translations import sentences
from tests.api import ApiTournament, ApiUser
from tests.browser.actions import phone, visit_as

TRANSLATED = sorted(LANGUAGES.keys() - {"en"})
SENTENCES = sentences()


def blanks(text):
    return set(re.findall(r"%(?:\(\w+\)s|.?)", text))


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_sentence_is_translated_with_the_same_blanks(language):
    own = catalogue(language)
    assert own.forms.keys() == {each if isinstance(each, str) else each[0] for each in SENTENCES}
    for english in SENTENCES:
        if isinstance(english, str):
            assert [*map(blanks, own.forms[english])] == [blanks(english)], english
            continue
        forms, wanted = own.forms[english[0]], blanks(english[1])
        assert {own.plural_of(count) for count in range(200)} <= set(range(len(forms))), english
        assert all(blanks(form) | {"%(n)s"} == wanted | {"%(n)s"} for form in forms), english
        assert blanks(forms[-1]) >= wanted, english


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_adds_no_letter_that_a_picture_cannot_draw(language):
    for english, forms in catalogue(language).forms.items():
        assert can_draw("".join(set("".join(forms)) - set(english))), english


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["0 days", "1 day", "2 days", "2.5 days"]),
        ("fr", ["0 jour", "1 jour", "2 jours", "2,5 jours"]),
        ("de", ["0 Tage", "1 Tag", "2 Tage", "2,5 Tage"]),
        ("es", ["0 días", "1 día", "2 días", "2,5 días"]),
    ],
)
def test_numbers_have_the_languages_plurals_and_decimal_mark(language, written):
    days = [Plural("%(n)s day", "%(n)s days", n=count) for count in (0, 1.0, 2, 2.5)]
    assert [translate(language, each) for each in pickle.loads(pickle.dumps(days))] == written


def test_the_switch_lists_each_language_by_its_own_name(client):
    names = re.findall(r'<button name="language"[^>]*>(\w+)<', client.get("/").text)
    assert names == ["Deutsch", "English", "Español", "Français", "Italiano"]


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ("it-IT,it;q=0.9,en;q=0.8", "it"),
        ("nl,en;q=0.5,it;q=0.7", "it"),
        ("en,it", "en"),
        ("fr-CA,de;q=0.9", "fr"),
        ("es-419", "es"),
        ("it;q=0", "en"),
        (";", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, wishes, language):
    assert f'<html lang="{language}">' in client.get("/", headers={"accept-language": wishes}).text


def test_the_switch_overrules_the_browser_and_stays_on_this_site(client):
    page = client.post("/language", data={"language": "it", "back": "/rules"}, follow_redirects=True).text
    assert "Le regole di Pylos" in page
    assert "da un modello" in page
    for back in ("//example.org", "/\\example.org", "https://example.org", "/\r\nx"):
        assert client.post("/language", data={"language": "en", "back": back}).headers["location"] == "/"


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_main_pages_fit_the_narrowest_phone(visit, client, language):
    ada = ApiUser(client, "Ada")
    room, tournament = ada.beats(ApiUser(client), rated=True), ApiTournament(client, 3, host=ada)
    page, too_wide = visit_as(visit, ada, "/", locale=language, **phone(320, 568)), []
    paths = "/ /me /learn /rules /puzzles /analysis /tv /privacy /tournaments/new".split()
    for path in (*paths, f"/r/{room.id}", f"/r/{room.id}/review", f"/t/{tournament.id}"):
        page.goto(str(client.base_url.join(path)))
        too_wide += [path] * (page.evaluate("document.documentElement.scrollWidth") > 320)
        assert page.locator(".masthead").bounding_box()["height"] < 40, path
    assert too_wide == []
