import pytest

from app.tournaments import class_list

PUPILS = ["Grace Hopper", "Ada King"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("\ufeffGrace Hopper\r\n\r\n  Ada\u00a0King ", PUPILS),
        ("First name\tSurname\nGrace\tHopper\nAda\tKing\n", PUPILS),
        ("Class 4C\n\nNr.;Vorname;Nachname;Ort\n1;Grace;Hopper;Ulm\n2;Ada;King;Bonn", PUPILS),
        ("1\tGrace\tHopper\t4C\n2\tAda\tKing\t4C", PUPILS),
        ("Grace Hopper,grace@example.org\nAda King,ada@example.org", PUPILS),
        ('"Grace\nHopper"\nAda King', PUPILS),
        ("1. Grace Hopper\n2) Ada King", PUPILS),
        ("• Grace Hopper\n• Ada King", PUPILS),
        ('"Grace\nAda "Addy" King\nBo', ['"Grace', 'Ada "Addy" King', "Bo"]),
        ("Grace Hopper <g@example.org>; Ada King <a@example.org>", PUPILS),
        ("Tom, Ida, Max", ["Tom", "Ida", "Max"]),
        ("Max 2\nMax 3\n50 Cent", ["Max 2", "Max 3", "50 Cent"]),
        ("King, Ada\nBo\nCy", ["King, Ada", "Bo", "Cy"]),
    ],
)
def test_the_proposal_has_every_pupil(pasted, names):
    read = class_list.read(pasted)
    assert read.names(read.columns)[read.headings :] == names
