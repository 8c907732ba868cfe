import re

import pytest

from app.web.http.languages import LANGUAGES, catalogue
from scripts.translations import sentences


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_every_sentence_is_translated_with_the_same_blanks(language):
    translated = catalogue(language)
    assert translated.keys() == set(sentences())
    for english, text in translated.items():
        assert sorted(re.findall(r"%\S{0,2}\w*", text)) == sorted(re.findall(r"%\S{0,2}\w*", english)), (
            english
        )


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ("it-IT,it;q=0.9,en;q=0.8", "it"),
        ("de,en;q=0.5,it;q=0.7", "it"),
        ("en,it", "en"),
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
