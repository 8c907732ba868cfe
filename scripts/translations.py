"""Updates the translation catalogues from the source: `scripts/uv run -m scripts.translations`."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.web.http.languages import LANGUAGES, LOCALE

ROOT = Path(__file__).parent.parent
HEADER = b"""# Model-translated from the English.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


def sentences() -> list[str]:
    """Returns every English sentence in the code and the templates."""
    found = [
        *extract_from_dir(ROOT / "app", [("**.py", "python")], keywords={"Text": None}),
        *extract_from_dir(
            ROOT / "templates",
            [("**.html", "jinja2")],
            {"**.html": {"silent": "false"}},
            keywords={"_": None},
        ),
    ]
    return list(dict.fromkeys(str(message) for _, _, message, _, _ in found))


if __name__ == "__main__":
    for language in LANGUAGES.keys() - {"en"}:
        path = LOCALE / f"{language}.po"
        with path.open("rb") as file:
            old = read_po(file)
        new = Catalog(language)
        for sentence in sentences():
            new.add(sentence, old[sentence].string if sentence in old else "")
        with path.open("wb") as file:
            file.write(HEADER)
            write_po(file, new, width=0, omit_header=True, sort_output=True)
