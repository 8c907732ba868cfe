import pytest

from app.people.obscenity import Words
from pylos.typed import clean_name

is_obscene = Words().hides


@pytest.mark.parametrize(
    "name",
    "sh1t, $hit, SHIT!, Shit99, Sh1t_lord, s1ut, a55hole, f.u.c.k, f u c k, fuuuck, fuckyou, BigDick, "
    "\u0455hit, sh\u200dit, c4zzo, stronzo, merde, enculé, Scheisse, Scheiße, Arsch, coño, "
    "hijo de puta, sh\ufe0fit, sh\ufe00it, sh\U000e0100it, sh\u180bit, you\ufe0fshit, 🅂🄷🄸🅃, 🆂🅷🅸🆃, 🅢🅗🅘🅣, "
    "🇸🇭🇮🇹, ꜱʜɪᴛ, sluts, pussies, Idioten, dickhead, twatface, Butthead, dumbshit, Arschgesicht, idiot, "
    "Ada is stupid, loser99, Fick dich".split(", "),
)
def test_obscene_names_and_their_disguises_are_caught(name):
    assert is_obscene(name)


@pytest.mark.parametrize(
    "name",
    "Scunthorpe, Cassandra, Peter, Analía, Regina, Mona, Concha, Dickens, Hancock, Yoshito, Bonner, Pippi, "
    "Anna Butt, Cumming, Fick, Quim, Guro, Palle, Mathe-Ass, Negrón, Whitehead, Titus, "
    "Pupil 455, Ana L, xX_Ada_Xx, 李明, Computer (level 2)".split(", "),
)
def test_ordinary_names_are_left_alone(name):
    assert not is_obscene(name)


def test_a_word_with_signs_is_looked_for_as_it_stands():
    words = Words(["c++", " Mr Snape", ""])
    names = "Anna C", "C++ fan", "mr. snape", "MrSnapes", "Ada"
    assert list(map(words.hides, names)) == [False, True, True, True, False]


def test_an_allowed_word_frees_itself_and_nothing_else():
    words = Words(allowed=["dick"])
    assert list(map(words.hides, ("Philip K. DICK", "Dickhead", "Dick shit"))) == [False, True, True]


def test_a_space_of_no_width_does_not_split_a_word():
    assert is_obscene(clean_name("sh\u200bi\ufefft"))
