"""Updates the catalogues, or adds the one named: `scripts/uv run -m scripts.translations [LANGUAGE]`."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.web.http.languages import LANGUAGES, LOCALE

ROOT = Path(__file__).parent.parent
HEADER = """{comment}
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"

"""


def sentences() -> list[str | tuple[str, ...]]:
    """Returns every English sentence in the code and the templates. One with a plural is a pair."""
    keywords = {"Text": None, "_": None, "Plural": (1, 2)}
    found = [
        *extract_from_dir(ROOT / "app", [("**.py", "python")], keywords=keywords),
        *extract_from_dir(ROOT / "pylos", [("**.py", "python")], keywords=keywords),
        *extract_from_dir(
            ROOT / "templates", [("**.html", "jinja2")], {"**.html": {"silent": "false"}}, keywords
        ),
    ]
    return list(dict.fromkeys(message for _, _, message, _, _ in found))


def update(language: str) -> None:
    path, old, new = LOCALE / f"{language}.po", Catalog(language, header_comment="#"), Catalog(language)
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file, language)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for sentence in sentences():
        kept = old.get(sentence)
        new.add(sentence, kept.string if kept and kept.id == sentence else None)
    with path.open("wb") as file:
        file.write(
            HEADER.format(comment=old.header_comment, language=language, plurals=new.plural_forms).encode()
        )
        write_po(file, new, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    for code in {*LANGUAGES, *sys.argv[1:]} - {"en"}:
        update(code)
