import pytest

from parsing.grammar.reading import read
from parsing.grammar.units import Units
from parsing.segmentation.languages import guess_language, known_language
from tests.parsing.segmentation.notation import cut


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("l'ami qu'il a", "l'|ami|qu'|il|a"),
        ("L’eau jusqu’ici", "L’|eau|jusqu’|ici"),
        ("L'AMI D´ANNE", "L'|AMI|D´|ANNE"),
        ("aujourd'hui quelqu’un", "aujourd'hui|quelqu’un"),
        ("Avez-vous faim", "Avez|-vous|faim"),
        ("a-t-il ri", "a|-t-il|ri"),
        ("dit\u2011elle", "dit|\u2011elle"),
        ("Donne-le-moi", "Donne|-le|-moi"),
        ("Va-t'en", "Va|-t'|en"),
        ("Qu'est-ce que", "Qu'|est|-ce|que"),
        ("un rendez-vous peut-être", "un|rendez-vous|peut-être"),
        ("cet arbre-là, celui-ci", "cet|arbre|-là|,|celui-ci"),
        ("Aix-en-Provence et Bar-le-Duc", "Aix-en-Provence|et|Bar-le-Duc"),
        ("Au bord du lac aux cygnes", "À+le|bord|de+le|lac|à+les|cygnes"),
        ("DU VENT", "DE+LE|VENT"),
        ("l'arbre auquel", "l'|arbre|à+lequel"),
        ("Des amis des bois", "Des|amis|de+les|bois"),
        ("elle cueille des mûres", "elle|cueille|des|mûres"),
        ("elle parlait des mûres", "elle|parlait|de+les|mûres"),
        ("ils boivent du thé avec du lait", "ils|boivent|du|thé|avec|du|lait"),
        ("le XIXe s., donc", "le|XIXe|s.|,|donc"),
        ("3,5 kg, 1\u202f250 m, 10 000 pas", "3,5|kg|,|1 250|m|,|10 000|pas"),
        ("en 2020 300 chênes", "en|2020|300|chênes"),
        ("le 12/03/2020 à 14h30 par -6 °C", "le|12/03/2020|à|14|h|30|par|-6|°C"),
        ("M. Roy, J.-P. Roy, etc., cf. art. 3", "M.|Roy|,|J.-P.|Roy|,|etc.|,|cf.|art.|3"),
        ("«\u00a0Oui\u202f!\u00a0» “non”", "«|Oui|!|»|“|non|”"),
        (
            "(https://example.org/a?b=1), a.b@example.org",
            "(|https://example.org/a?b=1|)|,|a.b@example.org",
        ),
        ("cha\u00adpeau e\u0301te\u0301", "chapeau|été"),
    ],
)
def test_french_tokens_and_words(text, tokens):
    assert cut(text) == [tokens]


@pytest.mark.parametrize(
    "texts",
    [
        ["Il pleut.", "Viens-tu ?", "Non !", "Bon…", "Adieu."],
        ["« Viens ! » dit-il.", "« Non. »", "Elle sortit."],
        ['Il dit "Non."', '"Si", dit-elle.'],
        ["M. Roy salue Mme. Roy et J. Roy.", "Il aime l'art.", "Elle aussi."],
        ["Il vend des clous, des vis, etc.", "Il est riche."],
        ["Il vend des clous, etc.", "Jusqu’ici tout va bien."],
        ["Il hésite... puis il part.", "(Il court.)", "Elle rit (!) Très fort."],
        ["1. Lire la page.", "2. La tourner."],
    ],
)
def test_french_sentences(texts):
    assert cut(" ".join(texts)) == [each for text in texts for each in cut(text)]
    assert all(len(cut(text)) == 1 for text in texts)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "Il dort.Elle lit.", ["Il|dort|.", "Elle|lit|."]),
        ("fr", "il dort. elle lit. on rit.", ["il|dort|.", "elle|lit|.", "on|rit|."]),
        (
            "en",
            "Mr. Lee doesn't e-mail. It's well-known: $1,200.50!",
            ["Mr.|Lee|does+n't|e-mail|.", "It+'s|well|-|known|:|$|1,200.50|!"],
        ),
        (
            "la",
            "Cn. Piso filiusque venit. Itaque uterque quoque risit.",
            ["Cn.|Piso|filius+que|venit|.", "Itaque|uterque|quoque|risit|."],
        ),
        ("ar", "نام القط، ثم قام. هل رأيتَهُ؟ نعم", ["نام|القط|،|ثم|قام|.", "هل|رأيتَهُ|؟", "نعم"]),
        ("vi", "Tôi ở Hà Nội. Ở đâu?", ["Tôi|ở|Hà|Nội|.", "Ở|đâu|?"]),
        ("hi", "मैं हूँ। तुम हो?", ["मैं|हूँ|।", "तुम|हो|?"]),
        ("zh", "他说：“好。”我有3个GPU。", ["他|说|：|“|好|。|”", "我|有|3|个|GPU|。"]),
        ("", "du pain 👩🏽\u200d🌾!", ["du|pain|👩🏽\u200d🌾|!"]),
    ],
)
def test_other_habits_and_languages(language, text, expected):
    assert cut(text, language) == expected


def test_language_is_known_by_its_code_or_its_function_words():
    assert [known_language(code) for code in ("fr-CA", "FRA", "en_GB", "de")] == [
        "fr",
        "fr",
        "en",
        "",
    ]
    assert guess_language("Le chat dort sur le mur et il ne voit pas la souris.") == "fr"
    assert guess_language("The cat is asleep on the wall, and it misses the mouse.") == "en"
    assert guess_language("Die Katze schläft auf der Mauer und sieht nichts.") == ""


GRAMMAR = """
pomme de terre: [n]
pomme de terre nouvelle: [n]
tout à fait: [n]
au fur et à mesure: [n]
d'abord: [n]
bien que: [n]
blacklist bien que
"""
UNITS = Units(read(GRAMMAR))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("la pomme de terre du jardin", ["la|pomme de terre|de+le|jardin"]),
        ("Pomme de\u00a0terre nouvelle", ["Pomme de terre nouvelle"]),
        ("D’abord au fur et à mesure", ["D’abord|au fur et à mesure"]),
        ("je sais bien que non", ["je|sais|bien|que|non"]),
        ("tout à\n\nfait", ["tout|à", "fait"]),
    ],
)
def test_units_by_longest_match_less_the_black_list(text, expected):
    assert cut(text, units=UNITS) == expected
