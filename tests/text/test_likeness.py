import pytest

from bookend_lint.text.likeness import has_words, same_words, without_filler


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Andrea is allergic", "Andreas is allergic"),
        ("Her passport is in the safe", "His passport is in the safe"),
        ("The database gets a backup each night", "The staging database gets a backup each night"),
        ("Marco mangia carne la domenica", "Marco non mangia carne la domenica"),
        ("Prefers tea over coffee", "Prefers coffee over tea"),
        ("每天早上给番茄苗浇水", "每天早上不给番茄苗浇水"),
        ("Uses C++", "Uses C#"),
        ("keep at -18", "keep at 18"),
        ("pay $5", "pay €5"),
        ("up 5%", "up 5"),
        ("x < 3", "x > 3"),
        ("1.5 l", "15 l"),
        ("1/2 tablet", "1-2 tablet"),
        ("a = b", "a != b"),
    ],
)
def test_near_twins_are_not_the_same_even_without_filler(one, other):
    assert same_words(one) != same_words(other)
    assert without_filler(one) != without_filler(other)


@pytest.mark.parametrize(
    ("text", "given", "expected"),
    [
        ("Andrea's rent is **€900** a month", "andrea", True),
        ("Andrea's rent is **€900** a month", "rent is 900", True),
        ("Andrea's rent is **€900** a month", "$900", False),
        ("Andreas is allergic", "Andrea", False),
        ("the quote is 4,200", "200", False),
        ("the quote is 4200", "420", False),
        ("keep at -18", "18", False),
        ("meet at 8:30 on 2031-04-09", "30", False),
        ("meet at 8:30 on 2031-04-09", "2031-04-09", True),
        ("uses C#", "C++", False),
        ("uses C++", "C", False),
        ("uses C++ daily", "uses C++", True),
        ("Anne-Marie sings", "Anne", False),
        ("is gluten-free now", "gluten free", True),
        ("we can't go", "we can", False),
        ("keep at -18", "at 18", False),
        ("keep at -18", "at -18", True),
        ("_Gina is ill._", "Gina", True),
        ("a stone wall", "stonewall", False),
        ("a stonewall", "stone wall", False),
        ("路由器在车库里", "车库", True),
        ("party 🎉", "🎉", True),
        ("anything", " ", False),
    ],
)
def test_words_match_whole(text, given, expected):
    assert has_words(text, given) is expected


def test_case_bold_and_punctuation_are_not_words_but_links_and_underscores_are():
    assert same_words("**Call** the re-seller, twice!") == same_words("call the re seller twice")
    assert same_words("fix __init__") != same_words("fix init")
    assert same_words("ask [[Anna]]") != same_words("ask Anna")
    assert same_words("?") != same_words("!")
