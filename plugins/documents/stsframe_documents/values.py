"""One spelling for values that are exactly equal: 30 days are no month, nor is 03/04 04/03."""

import functools
import re

import stsframe_words

_DAY, _MONTH = r"\d\d?(?:st|nd|rd|th)?", r"[A-Z][a-z]{2,8}\.?"
_DATE = re.compile(
    rf"\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})(?:,? \d{{4}})?\b(?![.,:]\d)"
    r"|\b\d{{4}}-\d\d-\d\d\b"
)
_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not",
    "n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'m": " am",
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "he", "she", "what")},
}  # fmt: skip
_CONTRACTED = re.compile(rf"(?:{'|'.join(_CONTRACTIONS)})\b", re.IGNORECASE)
_SCALES = ("hundred", "thousand", "million", "billion")
_CURRENCIES = {"dollar": "$", "euro": "€"}  # a pound may be a weight
_PERIODS = {"week": (7, "days"), "day": (1, "days"), "year": (12, "months"), "month": (1, "months")}
_VALUE = re.compile(r"[\d$€£¥%]")


def spelt_out(text: str) -> str:
    """An English text with its contractions in full, and its values in one form."""
    text = _CONTRACTED.sub(lambda m: _CONTRACTIONS.get(m[0].lower(), m[0]), text.replace("’", "'"))
    text = _in_figures(_DATE.sub(_date, text))
    if re.search(r"\d", text):
        text = re.sub(
            r"(?<![\d.,])\d{1,3}(,\d{3})+(?![\d,]\d)", lambda m: m[0].replace(",", ""), text
        )
        text = re.sub(r"(?<=\d) ?per ?cent\b", "%", text)
        text = re.sub(r"(?<![\w.,])(\d[\d.]*+) (dollar|euro)s?\b", _money, text)
        text = re.sub(r"(?<=[$€£])(\d+)\.00\b", r"\1", text)
        text = re.sub(r"(?<![\w.])([$€]?\d+%?) \(\1\)", r"\1", text)  # `thirty (30)`
        text = re.sub(
            r"(?<![\w.,/–-])(?<!\d to )(?<!\d or )(?<!\d and )(\d{1,6}) (week|day|year|month)s?\b",
            _period,
            text,
        )
    # An apostrophe within a word is kept apart from quotes, which say nothing.
    return re.sub(r"(?i)(?<=[a-z])'(?=[a-z])|(?<=[a-z]s)'(?= )", "`", text)


def has_value(words: str) -> bool:
    return bool(_VALUE.search(words)) or any(map(_is_number, words.lower().split()))


def _date(found: re.Match[str]) -> str:
    dates = stsframe_words.read_dates(found[0])
    return "{}:{}:{}".format(*dates[0]) if len(dates) == 1 else found[0]


def _money(found: re.Match[str]) -> str:
    return _CURRENCIES[found[2]] + found[1]


def _period(found: re.Match[str]) -> str:
    size, unit = _PERIODS[found[2]]
    return f"{int(found[1]) * size} {unit}"


@functools.lru_cache(maxsize=100_000)
def _is_number(word: str) -> bool:
    """Whether it is a cardinal number in letters."""
    if not (word.isalpha() and 2 < len(word) < 10) or word.endswith(("st", "nd", "rd", "th", "s")):
        return word in _SCALES
    amount = stsframe_words.read_amount(word)
    return word in _SCALES or (
        amount is not None and amount % 1 == 0 and bool(word.strip("ivxlcdm"))
    )


def _in_figures(text: str) -> str:
    pieces, done, run = [], 0, list[re.Match[str]]()
    for word in [*re.finditer(r"[A-Za-z]+|\d[\d.,]*(?= [a-z]+illion)", text), None]:
        counts = word and (word[0][0].isdigit() or _is_number(word[0].lower()))
        if run and not (word and counts and text[run[-1].end() : word.start()] in (" ", "-")):
            amount = stsframe_words.read_amount(text[run[0].start() : run[-1].end()])
            if amount is not None and amount % 1 == 0:
                pieces.append(f"{text[done : run[0].start()]}{amount:.0f}")
                done = run[-1].end()
            run = []
        if word and counts:
            run.append(word)
    return "".join(pieces) + text[done:]
