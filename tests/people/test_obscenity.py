import pytest

from app.people.obscenity import is_obscene


@pytest.mark.parametrize(
    "name",
    "sh1t, $hit, SHIT!, Shit99, Sh1t_lord, s1ut, a55hole, f.u.c.k, f u c k, fuuuck, fuckyou, BigDick, "
    "\u0455hit, sh\u200dit, c4zzo, stronzo, merde, enculé, Scheisse, Scheiße, Arsch, coño, "
    "hijo de puta".split(", "),
)
def test_obscene_names_and_their_disguises_are_caught(name):
    assert is_obscene(name)


@pytest.mark.parametrize(
    "name",
    "Scunthorpe, Cassandra, Peter, Analía, Regina, Mona, Concha, Dickens, Hancock, Yoshito, Bonner, Pippi, "
    "Pupil 455, Ana L, xX_Ada_Xx, 李明, Computer (level 2)".split(", "),
)
def test_ordinary_names_are_left_alone(name):
    assert not is_obscene(name)
