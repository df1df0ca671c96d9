"""The rules of each language, after the conventions of Universal Dependencies."""

import re
from collections import Counter

from parsing.segmentation.rules import PLAIN, Rules

_TAKES_DE = r"""
    (?: parl|vien|v?enu|proven|sort|part|dépend|agi[rst]|souvien|occup|profit|dispos|bénéfici
      | résult|rel[eè]v ) \w{0,5} \s des $
"""

FRENCH = Rules(
    common="le la les l' un une des du de d' au aux ce cet cette ces c' il elle ils elles on nous"
    " vous je j' tu et mais ou donc or dans pour par sur avec sans en à qui que qu' est sont pas"
    " ne n' se s' son sa ses mon ma mes leur si quand puis cela ça jusqu' lorsqu' lorsque",
    titles="M MM Mme Mmes Mlle Mgr Dr Pr Mr Mrs St Ste cf c.-à-d vs",
    abbreviations="etc al apr av bd chap coll déc dir éd env ex fig févr hab ibid janv juil max"
    " nov oct op cit p pp réf resp tél trad",
    special=r"""
        (?: c'est-à-dire | (?:rendez|garde-à)-vous | (?:celui|celles?|ceux|par|jusque)-(?:ci|là)
          | (?:chez|sur|entre)-(?:soi|moi) | qu'en-dira-t-on | m'as-tu-vu | n°
        ) (?![^\W\d])
      | (?:jusqu|lorsqu|puisqu|quoiqu|qu|[cçdjlmnst]) ' | °[CF]\b
      | \d\d?(?=h(?:\d\d)?\b) | (?<=\d)h(?=\d\d\b) | \w+(?:\((?:es?|s|x)\))+
    """,
    enclitic=r"""
        -(?:t-(?:ils?|elles?|on)|je|tu|ils?|elles?|on|[nv]ous|ce|moi|toi|lui|leur|en|y|ci|là|l[ae]|les)
        (?![\w']) (?!-(?!(?:moi|toi|lui|leur|[nv]ous|en|y|l[ae]|les)\b(?!-[^ey]))\w)
      | -[mtl]'(?=(?:en|y)\b)
    """,
    contractions={
        "au": ("à", "le"),
        "aux": ("à", "les"),
        "du": ("de", "le"),
        "des": ("de", "les"),
        "auquel": ("à", "lequel"),
        "auxquels": ("à", "lesquels"),
        "auxquelles": ("à", "lesquelles"),
        "duquel": ("de", "lequel"),
        "desquels": ("de", "lesquels"),
        "desquelles": ("de", "lesquelles"),
    },
    # The article. Both "des" and "du" follow a preposition or a verb that takes an object, and
    # "des" also opens a clause or follows what looks like any verb, unless that one takes "de".
    uncontracted=rf"""
        \s (?: à|avec|chez|comme|contre|dans|depuis|en|entre|par|parmi|pour|sans|selon|sous|sur|vers
             | a|ai|as|av(?:ons|ez|ai[st]|aient|oir)|ont|eu|faut|voici|voilà|veu[tx]|voit
             | boi(?:[st]|re|vent) | prend(?:s|re)?
             | (?:mang|ach[eè]t|cherch|trouv|donn|apport)(?:e|ent|er|é|ai[st]|ez)
           ) \s (?:des|du) $
      | \s (?!{_TAKES_DE})
        (?: \W* | après|avant|pendant|que|quand|lorsque|si|où|mais|ou|dont|pas|aussi|encore|déjà
          | toujours|souvent|parfois|également|notamment|est|sont|être|été|fait|font|existe|-\S+
          | \w*(?: [^i]er|ifier|[^o]ir|[av]oir(?<!pouvoir)|ndre|ttre|faire|uire|ez|[^i]ons|ai[st]
                 | [^m]ent|[^t]ant|[^it]é|[^i]té(?<!santé)|er[ao]n?t? )
        ) \s des $
      | ^ (?: j'|je|tu|ils?|elles?|on|qui ) \s (?!{_TAKES_DE}) \w{{3,}} \s des $
    """,
    # The groups of 10 000, and words that are abbreviations only beside a number.
    joins=r"""
        [ ] (?<=\d[ ]) (?<!\d{4}[ ]) (?<![^\W\d]\d[ ]) (?=\d{3}(?![\d/:]))
      | \. (?<=\b(?:[Aa]rt|[Vv]ol)\.) (?=[ ]?\d)
      | \. (?<=[IVX][eᵉ][ ]s\.)
    """,
)

ENGLISH = Rules(
    common="the an this that these those it he she we they you i his her their our my and but of"
    " to in for with at from by is are was were not what when if there",
    titles="Mr Mrs Ms Dr Prof Rev Gen Sen Rep Gov Capt Col Lt Sgt Mt cf e.g i.e vs",
    abbreviations="etc al Inc Corp Co Ltd Jr Sr St Ave Jan Feb Aug Sept Oct Nov Dec Ph.D approx"
    " dept ext fig p pp vol",
    link=r"' | (?<=\d)-(?=\d{3}) | (?:(?<=\be)|(?<=\b(?:re|co|ex))|(?<=\b(?:non|pre|mis))"
    r"|(?<=\b(?:anti|semi|post)))-",
    words=r"\w (?=(?:n't|'(?:s|m|d|re|ve|ll))$) | ^can(?=not$) | ^(?:gon|wan)(?=na$)",
)

LATIN = Rules(
    common="et in non est cum ad ut sed quod qui quae ex ab nec atque si per nam enim autem tamen"
    " hic haec hoc ille is id sunt esse aut quam",
    titles="App Cn Mam Ser Sex Sp Ti Tib cf",
    abbreviations="etc Kal",
    # Not where -que is part of the word, as in atque and the forms of quisque and uterque.
    words=r"""
        ^ (?! (?: at|ne|ita|deni|undi|ubi|uti|abs|quin|ae|ini|obli|anti|(?:quo)?us|quando|\w*cum
                | quis?|qu[aeio]\w{0,4}|cui(?:us)?|uter|utr\w+|pler\w+ ) que $ )
        \w{2,} (?=que$)
    """,
)

LANGUAGES = {"": Rules(), "fr": FRENCH, "en": ENGLISH, "la": LATIN}
_ALIASES = {
    **dict.fromkeys(["fra", "fre", "french", "français", "francais"], "fr"),
    **dict.fromkeys(["eng", "english"], "en"),
    **dict.fromkeys(["lat", "latin"], "la"),
}


def known_language(code: str) -> str:
    """The key in `LANGUAGES` for a code such as fr, fr-CA or fra."""
    primary = re.split("[-_]", code.lower())[0]
    return primary if primary in LANGUAGES else _ALIASES.get(primary, "")


def guess_language(text: str) -> str:
    """The key in `LANGUAGES` whose function words the start of a text is full of."""
    words = Counter(re.findall(r"\w+'?", text[:20_000].lower().translate(PLAIN)))

    def share(code: str) -> float:
        # Related languages have a few of the same words, so no one word counts for much.
        most = max(2, words.total() / 50)
        common = LANGUAGES[code].common_words
        return sum(min(words[word], most) for word in common) / max(words.total(), 1)

    best = max(LANGUAGES, key=share)
    return best if share(best) >= 0.18 else ""
