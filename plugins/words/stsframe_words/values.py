"""Reading numbers, quantities, dates, times and versions from a few tokens' text."""

import math
import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import stsframe

NUMBER, DATE, TIME, IDENTIFIER, FIRST_UNIT = range(5)
"""What a reading measures. Each dimension of the units has a number from `FIRST_UNIT` on."""

Reading = tuple[int, float, float, bool]
"""A dimension, an amount, the unit's grade, and whether it is a fallback.

Units of one grade differ by a power of ten, so they convert with no rounding. Two fallbacks never
agree: `5 mg` and `5 ml` can each stand for a bare 5, and not for each other. A date's amount is
yyyymmdd, with zeros for the parts that it leaves out.
"""


_Measure = tuple[int, float, float, float]  # of a unit: its dimension, size, zero and grade


class Value(NamedTuple):
    """What the pieces from `first` to before `past` may mean. `number` is as written."""

    first: int
    past: int
    number: float
    readings: list[Reading]
    vague: bool = False
    """It may well be no value: `the red one`, `a day`, `Malcolm X`."""
    unit: int = 0
    """A number that all spellings of one unit share."""

    def agrees(self, other: "Value") -> bool:
        """Whether two values can mean the same."""
        if self.unit == other.unit > 0:  # an ambiguous unit is the same one in both
            return self.readings[0][1] == other.readings[0][1]
        for dimension, x, grade, fallback in self.readings:
            for other_dimension, y, other_grade, other_fallback in other.readings:
                if dimension != other_dimension or (fallback and other_fallback):
                    continue
                if x == y or abs(x - y) <= _NOISE * min(max(abs(x), 1.0), 1e13):
                    return True
                if dimension == DATE and _dates_agree(int(x), int(y)):
                    return True
                uneven = dimension >= FIRST_UNIT and grade != other_grade
                if uneven and abs(x - y) <= _ROUNDING * max(abs(x), abs(y)):
                    return True
        return self is other

    def dimension(self, other: "Value") -> int:
        """What two values both measure, without their fallbacks, or -1."""
        theirs = [reading[0] for reading in other.readings if not reading[3]]
        return next((r[0] for r in self.readings if not r[3] and r[0] in theirs), -1)


def _dates_agree(x: int, y: int) -> bool:
    """Whether two dates, as yyyymmdd, agree in the parts that both give."""
    years = x // 10000 == y // 10000 or min(x, y) < 10000
    days = x % 100 == y % 100 or not (x % 100 and y % 100)
    return years and days and x // 100 % 100 == y // 100 % 100


_UNITS_IN_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (n // 10) + _UNITS_IN_ROMAN[n % 10]: n for n in range(1, 40)}
ROMAN |= {"xl" + _UNITS_IN_ROMAN[n]: 40 + n for n in range(1, 10)}  # `XL` is a size
CONNECTORS = (*"-–/.,:'’×x", "a", "an", "and", "of", "the", "de", "past", "to", "point")
DOUBTFUL_UNITS = ("in", "a", "s", "d", "t", "p", "'", '"', "”", "am")

_CHINESE = dict(zip("〇零一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_MULTIPLIERS = {
    "dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12,
    "lakh": 1e5, "crore": 1e7, "十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8,
}  # fmt: skip
_OWN_MULTIPLIERS = {
    "spanish": {"cien": 100, "mil": 1e3, "millón": 1e6, "millones": 1e6},
    "french": {"cent": 100, "cents": 100, "mille": 1e3, "millions": 1e6},
    "german": {"hundert": 100, "tausend": 1e3, "millionen": 1e6},
}
_SHORT_MULTIPLIERS = {"k": 1e3, "mn": 1e6, "mln": 1e6, "mio": 1e6, "bn": 1e9, "bln": 1e9}
_MONEY_MULTIPLIERS = _SHORT_MULTIPLIERS | {"m": 1e6, "b": 1e9}  # elsewhere they are units
_ENGLISH = {"once": 1, "single": 1, "twice": 2, "thrice": 3, "half": 0.5, "quarter": 0.25}
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    word + ending: n
    for n, word in enumerate(
        ["third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"], 3
    )
    for ending in ("", "s")
}
_HOURS = {"noon": 12.0, "midday": 12.0, "midnight": 0.0}
_AFTER_HOUR = ("am", "pm", "a.m", "p.m", "o'clock", "o’clock", "uhr", "h")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_COUNTABLE = """minute hour day week fortnight month year decade century mile kilo kilometre
    kilometer metre meter foot inch litre liter gallon pint ounce pound dollar euro teaspoon
    tablespoon"""
_MODEL_LETTERS = ("a", "c", "d", "s", "t")  # after a number they are as often part of a name: `7S`
_ROUNDING = 0.03  # allowed between units that do not convert evenly, as miles and kilometres
_NOISE = 1e-14  # of floats, relative to their size
_LONGEST_UNIT = 5  # pieces
_EXACT_DIGITS = 15  # that a float holds
_LAST_YEAR = 50  # a year in two digits above this is 19xx

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff〇"
_FRACTIONS = "¼-¾⅐-⅞"
_PIECE = re.compile(
    rf"\d+(?:[.,:]\d+)*|(?<![\w.])\.\d+|[ap]\.m\b|o['’]clock"
    rf"|[^\W\d_²³{_FRACTIONS}{_UNSPACED}]+(?:(?<=[mtn])[23](?![\w.,]))?|\S"
)
_DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?![.,]?\d)")
_CHINESE_DAY = r"(\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_CHINESE_DATE = re.compile(rf"(?:(\d{{4}}) ?年 ?)?{_CHINESE_DAY} ?月(?: ?{_CHINESE_DAY} ?[日号])?")
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")
_MONTH_OF_YEAR = re.compile(r"(?:(\d\d?)/([12]\d{3})|([12]\d{3})[-/](\d\d))(?![-/.,]?\d)")
_CLOCK = re.compile(r"(\d\d?)(?:[:.h](\d\d)(?::(\d\d))?)?(?![.,:]?\d)")
_SPACED_THOUSANDS = re.compile(r"\d{1,3}(?=(?:\s\d{3})*\s000)(?:\s\d{3})+(?![\d])")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d\d\d?\1)*\d{3}(?:(?!\1)[.,]\d+)?")


def pieces(text: str) -> list[str]:
    """Numerals, words and single signs."""
    return _PIECE.findall(text)


class ValueReader:
    """The words of one language's values."""

    def __init__(
        self,
        language: str,
        units: Mapping[str, Sequence[tuple[str, float, float]]],
        numbers: Mapping[str, float],
        months: Mapping[str, int],
    ) -> None:
        spoken = stsframe.Language.named(language)
        self.decimal_mark = spoken.decimal_mark
        self.months = months
        self.multipliers = _MULTIPLIERS | _OWN_MULTIPLIERS.get(language, {})
        self.words = {**numbers, **_CHINESE, **(_ENGLISH if spoken.english else {})}
        self.numbers = [*self.words, *_HOURS, *"十百千"]
        self.countable = [*_COUNTABLE.split(), *(word for word in _MULTIPLIERS if word.isascii())]
        self.endings = [
            *self.multipliers, *_MONEY_MULTIPLIERS, *_PARTS, *"年月日号",
            *_AFTER_HOUR,
        ]  # fmt: skip
        dimensions: dict[str, int] = {}
        self.units = {
            re.sub(r"[ .]", "", name): tuple(
                (
                    dimensions.setdefault(what, FIRST_UNIT + len(dimensions)),
                    size,
                    zero,
                    _grade(size),
                )
                for what, size, zero in readings
            )
            for name, readings in units.items()
        }
        self.unit_numbers = {unit: k for k, unit in enumerate(self.units.values(), 1)}
        self.unit_starts = {pieces(name)[0] for name in units}
        self.currency_signs = {
            name
            for name, readings in units.items()
            if readings[0][0].startswith("money") and (name == readings[0][0][-3:].lower()
                or name == "rs" or unicodedata.category(name[-1]) == "Sc")
        }  # fmt: skip

    def read(self, text: str, after_name: bool) -> Iterator[tuple[int, int, Value]]:
        """Each value in a lower-case text, with its start and end.

        `after_name` says that a name or a label comes before the text, as before a version.
        """
        if len(text) <= 4 and text.isdecimal() and text[0] != "0":  # by far the commonest
            yield 0, len(text), _bare(0, 1, float(text))
            return
        run, at = _Run(self, text, after_name), 0
        while at < run.size:
            if value := run.value(at):
                yield run.starts[at], run.ends[value.past - 1], value
            at = value.past if value else at + 1


def _grade(size: float) -> float:
    return round(math.log10(size), 6) % 1 // 1e-5


def _bare(first: int, past: int, number: float, *fallbacks: float) -> Value:
    readings = [(NUMBER, number, 0.0, False)]
    for other in fallbacks:
        readings.append((NUMBER, other, 0.0, True))
    return Value(first, past, number, readings)


def _identifier(digits: str, fallback: bool = False) -> Reading:
    """A reading that agrees only with the same digits. Its 48 bits fit a float."""
    data = digits.encode()
    return IDENTIFIER, float(zlib.crc32(data) << 16 | zlib.adler32(data) & 0xFFFF), 0.0, fallback


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year > _LAST_YEAR else 2000)


def _small_number(written: str) -> int:
    """Digits, or a Chinese number under 100."""
    if written.isdecimal():
        return int(written)
    tens, ten, units = written.rpartition("十")
    return (10 * _CHINESE.get(tens, 1) if ten else 0) + _CHINESE.get(units, 0)


def _dated(first: int, past: int, *dates: tuple[int, int, int]) -> Value | None:
    """The dates, as year, month and day, that are possible. A year or a day alone agrees too."""
    real = [date for date in dates if 1 <= date[1] <= 12 and date[2] <= 31]
    if not real:
        return None
    readings = [(DATE, year * 1e4 + month * 100 + day, 0.0, False) for year, month, day in real]
    parts = [(NUMBER, float(part), 0.0, True) for part in real[0][::2] if part]
    return Value(first, past, readings[0][1], readings + parts)


class _Run:
    """A text in pieces. Each method reads from piece `at`, and gives None if it cannot."""

    def __init__(self, reader: ValueReader, text: str, after_name: bool) -> None:
        self.reader, self.text, self.after_name = reader, text, after_name
        found = list(_PIECE.finditer(text))
        self.size = len(found)
        # Padding lets a rule look ahead, and behind the first piece, with no check.
        self.piece = [*map(re.Match.group, found), *[""] * 8]
        self.starts = [*map(re.Match.start, found), *[-1] * 8]
        self.ends = [*map(re.Match.end, found), *[-2] * 8]

    def value(self, at: int) -> Value | None:
        piece = self.piece[at]
        if piece[-1].isdecimal() and not piece[0].isalpha():
            if self.glued(at) and self.piece[at - 1].isalpha() and self.piece[at - 1] <= "z":
                if self.piece[at - 1] == "v":
                    return self.version(at, sure=True) or self.quantity(at)
                if self.piece[at - 1] == "t" and ":" in piece:  # as in `2024-05-06T14:30`
                    return self.time(at)
                if self.piece[at - 1] != "x":
                    return None  # part of a code, such as `M10`
            after = self.piece[at + 1]
            if piece.isdecimal():
                found = self.numeric_date(at) if after in ("-", "/", "年", "月") else None
                found = found or (self.time(at) if after in _AFTER_HOUR else None)
                return found or (self.named_date(at) if after else None) or self.quantity(at)
            found = self.numeric_date(at) or self.time(at)
            return found or self.version(at, sure=False) or self.quantity(at)
        if piece >= "一" and (found := self.numeric_date(at)):
            return found
        if piece in _HOURS:
            hour = _HOURS[piece]
            return Value(at, at + 1, hour, [(TIME, hour, 0.0, False), (NUMBER, 12.0, 0.0, True)])
        if piece in ROMAN:
            # `x` may mean times, and `v` open a version.
            is_sign = (piece == "x" and self.size > 1) or (piece == "v" and self.glued(at + 1))
            sure = len(piece) > 1
            return None if is_sign else _bare(at, at + 1, ROMAN[piece])._replace(vague=not sure)
        return (self.size > 1 and (self.time(at) or self.named_date(at))) or self.quantity(at)

    def glued(self, at: int) -> bool:
        """Whether no space lies before a piece."""
        return self.starts[at] == self.ends[at - 1]

    def past(self, at: int, match: re.Match[str]) -> int:
        """The first piece after a match."""
        while 0 <= self.starts[at] < match.end():
            at += 1
        return at

    def over(self, at: int, *idle: str) -> int:
        """The first piece from `at` on that is none of these."""
        while self.piece[at] in idle:
            at += 1
        return at

    def numeric_date(self, at: int) -> Value | None:
        text, start = self.text, self.starts[at]
        if match := _DATE.match(text, start):
            a, mark, b, c = match.groups()
            past = self.past(at, match)
            if len(a) == 4 and len(c) <= 2:
                return _dated(at, past, (int(a), int(b), int(c)))
            # With dots and short parts it is likelier a version.
            if len(a) <= 2 and (len(c) == 4 or (len(c) == 2 and (mark != "." or len(a + b) == 4))):
                day_first, month_first = (_year(c), int(b), int(a)), (_year(c), int(a), int(b))
                return _dated(at, past, day_first, month_first)
        elif match := _MONTH_OF_YEAR.match(text, start):
            month, year = int(match[1] or match[4]), int(match[2] or match[3])
            if match[1] or month != (year + 1) % 100:  # not a season, as `2011-12` is
                return _dated(at, self.past(at, match), (year, month, 0))
        elif "月" in text and (match := _CHINESE_DATE.match(text, start)):
            year, month, day = (_small_number(part or "0") for part in match.groups())
            return _dated(at, self.past(at, match), (year, month, day))
        return None

    def named_date(self, at: int) -> Value | None:
        """`9 April 2023`, `the 9th of April`, `April 9, 2023`, `Apr 2023`, `09-Apr-23`."""
        months, piece = self.reader.months, self.piece
        if months.keys().isdisjoint(piece[at : at + 6]):
            return None
        if month := months.get(piece[at]):
            day, past = self.day(self.over(at + 1, ".", "-", "the")) or (0, at + 1)
        elif found := self.day(at):
            day, past = found[0], self.over(found[1], ".", "-", "/", "of", "de") + 1
            month = months.get(piece[past - 1])
        if not month:
            return None
        year, last = 0, self.over(past, ".", ",", "-", "/", "'", "’", "of", "de")
        short = len(piece[last]) == 2 and piece[last - 1] in "-/'’"
        if piece[last].isdecimal() and (len(piece[last]) == 4 or short):
            year, past = _year(piece[last]), last + 1
        return _dated(at, past, (year, month, day)) if day or year else None

    def day(self, at: int) -> tuple[int, int] | None:
        if len(self.piece[at]) <= 2 and self.piece[at].isdecimal():
            found = float(self.piece[at]), at + 1 + (self.piece[at + 1] in _ORDINAL_ENDINGS)
        else:
            found = self.spelt(at) or (0.0, at)
        return (int(found[0]), found[1]) if 1 <= found[0] <= 31 else None

    def time(self, at: int) -> Value | None:
        """`15:00`, `3 pm`, `6.45pm`, `ten o'clock`, `half past two`."""
        piece, words = self.piece, self.reader.words
        if match := _CLOCK.match(self.text, self.starts[at]):
            hour, past = int(match[1]), self.past(at, match)
            minutes = int(match[2] or 0) + int(match[3] or 0) / 60
            sure = ":" in match[0] or "h" in match[0]
        elif piece[at] in ("half", "quarter") and piece[at + 1] in ("past", "to"):
            if not (found := self.day(at + 2)):
                return None
            (hour, past), minutes, sure = found, 60 * words.get(piece[at], 0), True
            if piece[at + 1] == "to":
                hour, minutes = hour - 1, 60 - minutes
        elif piece[at] in words:
            hour, past, minutes, sure = int(words[piece[at]]), at + 1, 0, False
        else:
            return None
        half = piece[past].replace(".", "")
        if half in ("am", "pm") and hour <= 12:
            hours, past = [hour % 12 + 12 * (half == "pm")], past + 1
        elif (named := half in ("o'clock", "o’clock", "uhr")) or sure:
            either = hour <= 12 and piece[at][0] != "0"
            hours, past = [hour % 24, (hour + 12) % 24][: 1 + either], past + named
        else:
            return None
        if hour > 24 or minutes >= 60:
            return None
        readings = [(TIME, one + minutes / 60, 0.0, False) for one in hours]
        readings.append((NUMBER, hour + minutes / 100, 0.0, True))  # `at 3`, `at 6.45`
        return Value(at, past, readings[0][1], readings)

    def version(self, at: int, sure: bool) -> Value | None:
        """`4.2.1`; and `3.10` after a name, where it is not the number 3.1."""
        piece = self.piece[at]
        parts = piece.split(".")
        if len(parts) < 2 or not all(map(str.isdecimal, parts)):
            return None
        if len(parts) > 2 and not (_GROUPED.fullmatch(piece) and len(parts[1]) == 3):
            short = re.sub(r"(\.0+)+$", "", piece)  # 2.1.0 is 2.1
            plain = (
                [(NUMBER, float(short), 0.0, True)]
                if short.count(".") < 2 < 17 - len(short)
                else []
            )
            return Value(at, at + 1, math.nan, [_identifier(short), *plain])
        tens = len(parts) == 2 and parts[1] in ("10", "20", "30")
        if tens and (sure or (self.after_name and not at and not self.unit(at + 1))):
            return Value(at, at + 1, math.nan, [_identifier(piece)])
        return None

    def quantity(self, first: int) -> Value | None:
        """A number with any sign, currency, multiplier and unit."""
        reader, piece, at = self.reader, self.piece, first
        negative = piece[at] in ("minus", "negative") or (
            piece[at] in ("-", "−") and self.glued(at + 1) and not self.glued(at)
        )
        at += negative
        units = None
        for past in () if piece[at].isdecimal() else (at + 2, at + 1):
            if (name := "".join(piece[at:past])) in reader.currency_signs and piece[past]:
                units, at = reader.units[name], self.over(past, ".")
                break
        vague = piece[at] in ("a", "an") and piece[at + 1] in reader.countable
        if not (found := (_bare(at, at + 1, 1.0) if vague else self.number(at))):
            return None
        number, past = found.number, found.past
        scales = _MONEY_MULTIPLIERS if units else _SHORT_MULTIPLIERS
        past += piece[past] == "-" and (
            piece[past + 1] in scales or piece[past + 1] in reader.multipliers
        )
        while scale := scales.get(piece[past]) or reader.multipliers.get(piece[past]):
            found = _bare(at, past + 1, number * scale, *[number] * (piece[past] in scales))
            number, past, vague = found.number, past + 1, False
        if negative and not math.isnan(number):
            found = _bare(first, past, number := -number)
        if not units and not math.isnan(number) and (unit := self.unit(past, number < 1)):
            units, past = unit
        if not units:
            if past == at + 1 and self.is_suffix(past):  # `4B` is neither 4 nor `4C`
                return Value(first, past + 1, math.nan, [_identifier(piece[at] + piece[past])])
            return found if found.first == first else found._replace(first=first)
        if piece[past : past + 3] == ["and", "a", "half"]:
            number, past = number + 0.5, past + 3
        readings = [(what, number * size + zero, grade, False) for what, size, zero, grade in units]
        if len(units) == 1 and (rest := self.smaller(past, units[0])):
            readings, past = [(units[0][0], readings[0][1] + rest[0], units[0][3], False)], rest[1]
        fallbacks = [number]
        if piece[past - 1] in ("%", "percent", "m") and past > found.past:
            fallbacks.append(number * 1e6 if piece[past - 1] == "m" else number / 100)
        elif piece[past - 1] == "s" and number % 10 == 0 and number < 100:  # the 90s
            fallbacks.append(1900 + number)
        elif piece[past - 1] in _MODEL_LETTERS and self.is_suffix(past - 1):
            fallbacks = []
        readings += [(NUMBER, n, 0.0, True) for n in fallbacks]
        return Value(first, past, number, readings, vague, reader.unit_numbers[units])

    def is_suffix(self, at: int) -> bool:
        """Whether a piece is one letter that ends a whole number, and is not the `x` of times."""
        letter, more = self.piece[at], self.glued(at + 1) and self.piece[at + 1].isalnum()
        ends = self.glued(at) and self.piece[at - 1].isdecimal() and not more
        return ends and len(letter) == 1 and "a" <= letter <= "z" and letter != "x"

    def smaller(self, at: int, larger: _Measure) -> tuple[float, int] | None:
        """The `30 minutes` of `1 hour 30 minutes`, in the base unit."""
        found = self.number(self.over(at, "and")) if self.piece[at] else None
        if found and (unit := self.unit(found.past)):
            for what, size, _, _ in unit[0]:
                if what == larger[0] and size < larger[1] and found.number * size < larger[1]:
                    return found.number * size, unit[1]
        return None

    def unit(self, at: int, of_a: bool = False) -> tuple[tuple[_Measure, ...], int] | None:
        """The longest unit's readings, and the piece after it. `of_a` allows `half of a cup`."""
        piece = self.piece
        at += piece[at] == "-"
        if of_a and piece[(skipped := self.over(at, "of", "a", "an"))]:
            at = skipped
        if piece[at] not in self.reader.unit_starts and piece[at].isascii():
            return None
        for past in range(min(at + _LONGEST_UNIT, self.size), at, -1):
            name = unicodedata.normalize("NFKC", "".join(piece[at:past]))
            if piece[past - 1] in ".-" or (
                piece[past - 1].isdecimal() and not self.glued(past - 1)
            ):
                continue  # `6 ft 2` has no square feet
            bare, known = name.replace(".", "").replace("-", ""), self.reader.units
            if units := known.get(bare) or known.get(bare.replace("per", "/")):
                is_word = name in DOUBTFUL_UNITS and not self.glued(at) and piece[past].isalnum()
                is_word |= name in _MODEL_LETTERS and piece[at - 1] == "-"  # `AB-12-C`
                is_ordinal = name == "second" and piece[at - 1] not in ("-", "1", "one", "a")
                return None if is_word or is_ordinal else (units, past)
        return None

    def number(self, at: int) -> Value | None:
        """A number with no unit, in digits or words, with any fraction."""
        piece = self.piece
        if (part := _fraction(piece[at])) is not None:
            return _bare(at, at + 1, part)
        if piece[at][-1:].isdecimal() and not piece[at][0].isalpha():
            found = self.numeral(at)
        elif spelt := self.spelt(at):
            vague = spelt[1] == at + 1 and piece[at] in ("one", "一")
            found = _bare(at, spelt[1], spelt[0])._replace(vague=vague)
        else:
            return None
        whole, past = found.number, found.past
        if not piece[past] or math.isnan(whole):
            return found
        if (part := _fraction(piece[past])) is not None:
            return _bare(at, past + 1, whole + part)
        if piece[past : past + 2] == ["and", "a"] and piece[past + 2] in _PARTS:
            return _bare(at, past + 3, whole + 1 / _PARTS[piece[past + 2]])
        after = past + (piece[past] == "-")
        if whole < _PARTS.get(piece[after], 0):
            return _bare(at, after + 1, whole / _PARTS[piece[after]])
        if (ratio := self.ratio(after)) and ratio[0] < ratio[1] <= 64:  # `2 1/2`
            return _bare(at, after + 3, whole + ratio[0] / ratio[1])
        if ratio := self.ratio(at):
            value = _bare(at, at + 3, ratio[0] / ratio[1], *ratio)  # `3 out of 4` agrees
            for month, day in (ratio, ratio[::-1]):
                value.readings.append((DATE, month * 100 + day, 0.0, True))
            return value
        if piece[past] == "point" and self.reader.words.get(piece[past + 1], 10) < 10:
            return _bare(at, past + 2, whole + self.reader.words[piece[past + 1]] / 10)
        ordinal = piece[past] in _ORDINAL_ENDINGS and self.glued(past)
        return found._replace(past=past + 1) if ordinal else found

    def ratio(self, at: int) -> tuple[float, float] | None:
        above, bar, below = self.piece[at : at + 3]
        if bar in ("/", "⁄") and above.isdecimal() and below.isdecimal() and len(above + below) < 6:
            return (float(above), float(below)) if int(below) else None
        return None

    def numeral(self, at: int) -> Value:
        piece, past = self.piece[at], at + 1
        if len(self.piece[past]) == 3 and (
            match := _SPACED_THOUSANDS.match(self.text, self.starts[at])
        ):
            piece, past = "".join(match[0].split()), self.past(at, match)
        elif match := _GROUPED.fullmatch(piece):
            # One mark before three digits is read as the language has it.
            groups = match[1] != self.reader.decimal_mark or sum(map(piece.count, ".,")) > 1
            piece = piece.replace(match[1], "") if groups else piece
        piece = piece.replace(",", ".")
        if len(piece) > _EXACT_DIGITS or ":" in piece or piece.count(".") > 1:
            return Value(at, past, math.nan, [_identifier(piece)])
        found = _bare(at, past, float(piece))
        if "." in piece:
            found.readings.append(_identifier(piece, fallback=True))  # it may be a version
        elif _COMPACT_DATE.fullmatch(piece):
            found.readings.append((DATE, float(piece), 0.0, True))
        elif len(piece) == 2 and (
            piece[0] == "0" or self.piece[at - 1] in ("'", "’", "-", "–", "/")
        ):
            found.readings.append((NUMBER, float(_year(piece)), 0.0, True))
        return found

    def spelt(self, at: int) -> tuple[float, int] | None:
        """`twenty-five`, `two hundred and six`, `三百五十`."""
        piece, words, multipliers = self.piece, self.reader.words, self.reader.multipliers
        if piece[at] not in words and piece[at] not in ("十", "百", "千", "cien", "mil"):
            return None
        total = part = 0.0
        room, past = math.inf, at  # what follows is added if it is less than `room`
        while True:
            joins = piece[past] == "-" or (piece[past] in ("and", "y", "et") and room >= 10)
            word = piece[past + joins]
            if scale := multipliers.get(piece[past]):
                if piece[past] in ("十", "百", "千"):  # these multiply the last digit alone
                    digit = part % 10 if past > at else 0
                    part += (digit or 1) * scale - digit
                elif scale >= 1000:
                    total, part = total + (part or 1) * scale, 0.0
                else:
                    part = (part or 1) * scale
                room, past = scale, past + 1
            elif words.get(word, math.inf) < room and (past == at or words[word] % 1 == 0):
                part, past = part + words[word], past + joins + 1
                room = 10 if words[word] >= 20 or word == "零" else 0
            else:
                return (total + part, past) if past > at else None


def _fraction(piece: str) -> float | None:
    """The value of a sign such as `½`."""
    return (
        unicodedata.numeric(piece)
        if len(piece) == 1 and ("¼" <= piece <= "¾" or "⅐" <= piece <= "⅞")
        else None
    )
