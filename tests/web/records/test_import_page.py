from playwright.sync_api import expect

from tests.browser.actions import choose_language, press


def test_text_beside_a_file_is_not_ignored_and_a_picture_fills_no_box(client):
    both = client.post("/import", data={"text": "1a1 1b1"}, files={"file": b"1d4"})
    assert (both.status_code, "Give only one" in both.text, "1a1 1b1</textarea>" in both.text) == (
        422,
        True,
        True,
    )
    picture = client.post("/import", files={"file": client.get("/static/x/img/preview.jpg").content})
    assert ("not a text file" in picture.text, "\n</textarea>" in picture.text) == (True, True)


def test_the_language_switch_keeps_what_was_pasted_even_after_an_error(visit, server):
    page = visit(f"{server.url}/import")
    page.fill("textarea", "1a1 2b2")
    press(page, "import")
    expect(page.locator("main [role=alert]")).to_be_visible()
    choose_language(page, "it")
    expect(page.locator("h1")).to_have_text("Rivedi una trascrizione")
    expect(page.locator("textarea")).to_have_value("1a1 2b2")
