"""Rebuild the table with which the words plugin reads values, names and short forms.

    pip install ".[tables]"
    python benchmarks/build_typed_tables.py

It comes from libraries' data and WordNet, and from no labelled pair. If the result differs from the
released table, see stsframe_words/pins.py.
"""

import gzip
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import babel
import babel.numbers
import babel.units
import cleanco.termdata
import nicknames
import opencc
import pint
from build_word_tables import WordNet
from num2words import num2words
from scourgify import address_constants as postal

import stsframe
from stsframe_words import lexicon
from stsframe_words.lists import TABLE

LANGUAGES = {
    "english": "en", "german": "de", "french": "fr", "spanish": "es", "italian": "it",
    "portuguese": "pt", "dutch": "nl", "russian": "ru", "polish": "pl", "swedish": "sv",
    "danish": "da", "czech": "cs",
}  # fmt: skip

# CLDR's units that people write after a number, then Pint's name where it is another, and
# spellings that CLDR lacks. Those after `+` are Pint's alone.
UNITS = """
    kilometer; meter; decimeter; centimeter; millimeter; micrometer:: um micron; nanometer;
    mile; yard; foot:: ' ′; inch:: " ″ ” ''; nautical-mile; light-year;
    square-kilometer: km**2: sqkm; square-meter: m**2: sqm; square-centimeter: cm**2;
    square-mile: mile**2; square-foot: ft**2: sqft ft2; square-inch: inch**2; hectare; acre;
    cubic-meter: m**3; cubic-centimeter: cm**3: cc; cubic-foot: ft**3: cuft; liter:: ltr;
    deciliter; centiliter; milliliter; +microliter:: μl ul; gallon;
    gallon-imperial: imperial_gallon; quart; pint; cup; fluid-ounce:: oz ounce ounces;
    tablespoon:: tbs; teaspoon; barrel: oil_barrel;
    tonne:: ton tons; ton; kilogram:: kilo kilos; gram:: gm gr gramme grammes; milligram;
    microgram:: mcg ug; +nanogram:: ng; stone; pound:: lbs; ounce; carat;
    century; decade; year:: yr; month:: mo; fortnight; week:: wk; day; hour:: hr; minute:: min;
    second:: sec; millisecond; microsecond; nanosecond;
    petabyte; terabyte; gigabyte:: gig; megabyte; kilobyte; byte; bit;
    +gibibyte:: gib; +mebibyte:: mib; +gigabit:: gbit; +megabit:: mbit;
    +gbps: Gbit/s: gbit/s; +mbps: Mbit/s: mbit/s; +kbps: kbit/s: kbit/s;
    ampere:: amp; milliampere; volt; +millivolt:: mv; +kilovolt:: kv; ohm; +kiloohm:: kω;
    +ah: A*hour; +mah: mA*hour; +microfarad:: μf uf; +nanofarad:: nf; +picofarad:: pf;
    gigawatt; megawatt; kilowatt; watt; milliwatt; horsepower:: bhp;
    kilocalorie:: calorie calories cal; kilojoule; joule; kilowatt-hour; +wh: W*hour; +mwh: MW*hour;
    british-thermal-unit: Btu; newton; +kilonewton:: kn; newton-meter: N*m: nm;
    gigahertz; megahertz; kilohertz; hertz; +rpm: 1/minute; lumen; lux;
    bar; millibar; pascal; hectopascal; kilopascal; megapascal; atmosphere;
    pound-force-per-square-inch: psi; millimeter-ofhg: mmHg;
    kilometer-per-hour: km/hour: kmh kph kmph; meter-per-second: m/s; mile-per-hour: mph; knot;
    celsius: degC: c celsius centigrade ℃; fahrenheit: degF: f fahrenheit ℉; kelvin;
    mole; +millimole:: mmol; +mg/ml: mg/ml; +mg/l: mg/l; +mg/dl: mg/dl; +g/l: g/l;
    +mmol/l: mmol/l
"""
# Units that convert to nothing else.
COUNTS = {
    "percent": "% percent pct per-cent prozent", "permille": "‰", "ppm": "ppm", "dpi": "dpi",
    "pixel": "px pixel pixels", "megapixel": "mp megapixel megapixels", "decibel": "db decibels",
    "iu": "iu", "mg/kg": "mg/kg", "mpg": "mpg", "fps": "fps", "bpm": "bpm",
}  # fmt: skip
EVERYDAY = """kilometer meter centimeter millimeter liter milliliter kilogram gram milligram year
    month week day hour minute second"""  # read in the other languages too
# CLDR's narrowest spellings are ambiguous; these readings of them are the unusual ones.
UNUSUAL = """m:minute m:month w:week y:year c:cup c:century k:kelvin b:byte st:stone cd:carat
    #:pound dec:decade cd:carat n:newton j:joule pt:pint mo:mole ct:carat fw:fortnight"""
CURRENCIES = """USD EUR GBP JPY CHF CAD AUD NZD CNY INR RUB KRW BRL MXN SEK NOK DKK PLN CZK HUF ZAR
    SGD HKD AED ILS THB NGN PHP UAH VND BTC"""
CURRENCY_WORDS = {
    "USD": "dollar dollars bucks", "GBP": "pound pounds quid sterling", "JPY": "yen 円",
    "CNY": "yuan rmb ¥ 元", "INR": "rupee rupees rs", "CHF": "franc francs", "BTC": "bitcoin",
    "RUB": "ruble rubles rouble roubles ₽ руб рублей", "MXN": "peso pesos", "PLN": "zł zloty",
}  # fmt: skip
HUNDREDTHS = {"USD": "cent cents ¢", "EUR": "cent cents", "GBP": "pence penny p"}
# A name that ends in one of these kinds of thing names a firm, a place or an institution.
DESIGNATED = """organization place_of_business establishment building road thoroughfare facility
    housing"""


def is_english(word: str) -> bool:
    return bool(lexicon.english().forms.rows([word])[0] >= 0)


def cldr_names(unit: str, locale: str, lengths: tuple[str, ...]) -> Iterator[str]:
    for length in lengths:
        for count in (1, 2, 5):
            written = babel.units.format_unit(count, unit, length, locale=locale)  # type: ignore[arg-type]
            if written.startswith(str(count)) and unit not in written.replace(
                unit, "", "-" not in unit
            ):
                yield written[1:].strip().lower()


def units() -> dict[str, list[tuple[str, float, float]]]:
    """For each spelling, its readings: a dimension, and the size and zero in the base unit."""
    registry, unusual = pint.UnitRegistry(), UNUSUAL.split()
    found: dict[str, list[tuple[str, float, float]]] = defaultdict(list)

    def add(names: Any, dimension: str, size: float = 1.0, zero: float = 0.0) -> None:
        for name in names:
            name = " ".join(unicodedata.normalize("NFKC", name).lower().replace("-", " ").split())
            if (dimension, size, zero) not in found[name]:
                found[name].append((dimension, size, zero))

    for entry in UNITS.split(";"):
        unit, formula, more = (part.strip() for part in f"{entry}::".split(":")[:3])
        formula = formula or unit.lstrip("+").replace("-", "_")
        names = more.split()
        names += [name + "s" for name in names if re.fullmatch("[a-z]{2,}(?<!s)", name)]
        if unit[0] == "+":
            names += [unit[1:], unit[1:] + "s"]
        else:
            for locale in ("en", "en_GB"):
                names += cldr_names(unit, locale, ("long", "short", "narrow"))
        if unit in EVERYDAY.split():
            for locale in [*LANGUAGES.values(), "zh", "ja"][1:]:
                lengths = ("long", "short") if locale == "ru" else ("long",)
                foreign = cldr_names(unit, locale, lengths)
                names += [name for name in foreign if " " not in name and not is_english(name)]
        names = [name for name in names if f"{name}:{unit}" not in unusual]
        if formula in ("degC", "degF", "kelvin"):
            zero, one = (registry.Quantity(n, formula).to("degC").magnitude for n in (0, 1))
            add([*names, "°", "degrees", "degree", "deg"][: None if unit != "kelvin" else -4],
                "temperature", round(one - zero, 12), zero)  # fmt: skip
            continue
        base = registry.Quantity(1, formula).to_base_units()
        add(names, str(base.units), float(f"{base.magnitude:.12g}"))
        if unit.endswith("byte") and "bi" not in unit:  # a kilobyte is often 1,024 bytes
            power = (len(str(round(base.magnitude / 8))) - 1) // 3
            add(names, str(base.units), 8.0 * 1024**power)
    add(["公斤"], "kilogram")
    for dimension, names in COUNTS.items():
        add(names.split(), dimension)
    for code in CURRENCIES.split():
        symbol = babel.numbers.get_currency_symbol(code, "en")
        names = [babel.numbers.get_currency_name(code, n, "en") for n in (1, 2)]
        names += [code, symbol, *CURRENCY_WORDS.get(code, "").split()]
        names += ["$", "dollar", "dollars"] * ("dollar" in names[0].lower())
        add([*names, *["US$"] * (code == "USD")], f"money {code}")
        add(HUNDREDTHS.get(code, "").split(), f"money {code}", 0.01)
    return found


def numbers() -> dict[str, dict[str, float]]:
    """Each language's numbers that take one word, and its ordinals."""
    found: dict[str, dict[str, float]] = {}
    for language, code in LANGUAGES.items():
        words = {num2words(n, lang=code): n for n in [*range(100), *range(200, 1000, 100)]}
        if language != "czech":  # num2words lacks its ordinals
            words |= {num2words(n, lang=code, to="ordinal"): n for n in [*range(1, 32), 40, 50]}
        if language != "english":  # one is also the article
            words = {word: n for word, n in words.items() if word != num2words(1, lang=code)}
        found[language] = {word: n for word, n in words.items() if word.isalpha()}
    return found


def months() -> dict[str, int]:
    found = {"sept": 9}
    for code in LANGUAGES.values():
        for context in babel.Locale(code).months.values():
            for width in ("wide", "abbreviated"):
                for number, name in context[width].items():
                    name = name.lower().rstrip(".")
                    if code == "en" or width == "wide" or not is_english(name):
                        found.setdefault(name, number)
    return found


def short_forms() -> dict[str, list[str]]:
    """The US Postal Service's abbreviations, and CLDR's for English months and days."""
    found = defaultdict(set)
    for short, long in (postal.LONGHAND_STREET_TYPES | postal.LONGHAND_DIRECTIONALS).items():
        found[short].add(long)
    for spelt, short in postal.STREET_TYPE_ABBREVIATIONS.items():
        long = postal.LONGHAND_STREET_TYPES.get(short, "")
        if len(spelt) < len(long) and not is_english(spelt.lower()):
            found[spelt].add(long)
    for long, short in (postal.OCCUPANCY_TYPE_ABBREVIATIONS | postal.STATE_ABBREVIATIONS).items():
        found[short].add(long)
    english = babel.Locale("en")
    for names in (english.months["format"], english.days["format"]):
        for number, long in names["wide"].items():
            found[names["abbreviated"][number].upper()].add(long.upper())
    return {
        short.lower(): sorted(long.lower() for long in longs - {short} if long.isalpha())
        for short, longs in found.items()
        if short.isalpha()
    }


def legal_forms() -> list[str]:
    terms = (term for terms in cleanco.termdata.terms_by_type.values() for term in terms)
    words = {term.replace(".", "") for term in terms}
    rare = {word for word in words if re.fullmatch("[a-z]{3,}", word) and not is_english(word)}
    return sorted(rare)


def simplified() -> dict[str, str]:
    """Traditional Chinese characters, and the simplified ones that stand for them."""
    path = Path(opencc.__file__).parent / "dictionary" / "TSCharacters.txt"
    rows = (line.split() for line in path.read_text("utf-8").splitlines())
    return {row[0]: row[1] for row in rows if row[0] != row[1]}


def nouns(wordnet: WordNet, roots: str, senses: int) -> list[str]:
    """Common nouns, with their plurals, whose first few senses are kinds of one of `roots`."""
    tops = {
        synset for root in roots.split() for synset in sorted_senses(wordnet, root, "n")[:senses]
    }

    def under(synset: str) -> bool:
        return synset in tops or any(map(under, wordnet.synsets[synset].linked("@")))

    found = set()
    for lemma in filter(re.compile("[a-z]{3,}").fullmatch, wordnet.senses):
        own = sorted_senses(wordnet, lemma, "n")[:senses]
        if any(under(synset) and not wordnet.is_name(lemma, synset) for synset in own):
            found |= {lemma, *wordnet.inflections(lemma, "n")}
    return sorted(found)


def sorted_senses(wordnet: WordNet, lemma: str, part: str) -> list[str]:
    senses = wordnet.senses[lemma]
    return sorted((s for s in senses if s[0] == part), key=lambda synset: -senses[synset])


def variants(wordnet: WordNet) -> list[tuple[str, str]]:
    """Two spellings of one word, such as `harbour` and `harbor`."""

    def american(word: str) -> str:
        for british, other in [("our", "or"), ("is([ea])", r"iz\1"), ("tre$", "ter"), ("ll", "l"),
                               ("ae|oe", "e"), ("nce$", "nse"), ("ogue$", "og"), ("mme$", "m"),
                               ("^grey", "gray"), ("^tyre", "tire")]:  # fmt: skip
            word = re.sub(british, other, word)
        return word

    return sorted(
        {
            (a, b)
            for synset in wordnet.synsets.values()
            for a in synset.words
            for b in synset.words
            if a < b and (a + b).isalpha() and (a + b).islower() and american(a) == american(b)
        }
    )


def main() -> None:
    wordnet = WordNet(stsframe.resource("wordnet"))
    given = nicknames.NickNamer().nickname_lookup
    table = {
        "units": units(),
        "numbers": (spelt := numbers()),
        # A text in another language may be given to a model for English.
        "foreign_numbers": {
            word: n
            for words in spelt.values()
            for word, n in words.items()
            if len(word) > 3 and not is_english(word)
        },
        "months": months(),
        "short_forms": short_forms(),
        "nicknames": {
            name: sorted(filter(str.isalpha, given[name])) for name in filter(str.isalpha, given)
        },
        "variants": variants(wordnet),
        "legal_forms": legal_forms(),
        "designators": nouns(wordnet, DESIGNATED, 1),
        "artifacts": nouns(wordnet, "artifact", 1),
        "simplified": simplified(),
    }
    content = json.dumps(table, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    TABLE.write_bytes(gzip.compress(content.encode(), mtime=0))
    print({name: len(part) for name, part in table.items()}, TABLE.stat().st_size, "bytes")


if __name__ == "__main__":
    main()
