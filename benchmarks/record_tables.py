"""The tables on which record matching is measured, each with its gold."""

import csv
import random
import string
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from stsframe import data_file

Rows = list[list[str]]
NAMES = ["Artwork", "Drug", "FootballLeagueSeason", "GovernmentAgency", "Hospital", "Museum"]
PERSON = "given_name surname street_number address_1 address_2 suburb postcode state date_of_birth"


class Link(NamedTuple):
    fields: list[str]
    left: Rows
    right: Rows
    gold: set[tuple[int, int]]


class Dedupe(NamedTuple):
    fields: list[str]
    rows: Rows
    gold: list[Hashable]


def read(file: str, fields: list[str], separator: str = ",") -> Rows:
    quoting = csv.QUOTE_MINIMAL if separator == "," else csv.QUOTE_NONE
    with data_file(file).open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)
        return [[(row[name] or "").strip() for name in fields] for row in rows]


def whole(folder: str, left: str, right: str, fields: list[str], separator: str) -> Link:
    sides = [read(f"er-full-gold/{folder}/{name}.csv", fields, separator) for name in (left, right)]
    links = read(f"er-full-gold/{folder}/gt.csv", ["D1", "D2"], separator)
    return Link(fields, *sides, {(int(i), int(j)) for i, j in links})


def people(file: str) -> Dedupe:
    rows = read(f"febrl/dataset{file}.csv", ["rec_id", *PERSON.split()])
    return Dedupe(PERSON.split(), [r[1:] for r in rows], [r[0].split("-")[1] for r in rows])


def only(table: Dedupe, fields: str) -> Dedupe:
    places = [table.fields.index(name) for name in fields.split()]
    return Dedupe(fields.split(), [[row[p] for p in places] for row in table.rows], table.gold)


def linked(left: Dedupe, right: Dedupe) -> Link:
    places: dict[Hashable, list[int]] = {}
    for j, entity in enumerate(right.gold):
        places.setdefault(entity, []).append(j)
    gold = {(i, j) for i, entity in enumerate(left.gold) for j in places.get(entity, [])}
    return Link(left.fields, left.rows, right.rows, gold)


def halves(table: Dedupe) -> Link:
    """Alternate rows, so that both sides hold duplicates of their own."""
    return linked(*(Dedupe(table.fields, table.rows[k::2], table.gold[k::2]) for k in (0, 1)))


def stacked(table: Link) -> Dedupe:
    partner = dict(table.gold)
    gold = [partner.get(i, -1 - i) for i in range(len(table.left))]
    return Dedupe(table.fields, table.left + table.right, [*gold, *range(len(table.right))])


def few(table: Dedupe, share: float = 0.05) -> Dedupe:
    """As most tables are: only `share` of the things keep their copies."""
    things = list(dict.fromkeys(table.gold))
    repeated, seen, kept = set(random.Random(0).sample(things, int(len(things) * share))), set(), []
    for place, thing in enumerate(table.gold):
        kept += [place] * (thing in repeated or thing not in seen)
        seen.add(thing)
    return Dedupe(table.fields, [table.rows[k] for k in kept], [table.gold[k] for k in kept])


def thinned(table: Link, share: float = 1 / 3) -> Link:
    """Without so many right rows that only `share` of the left ones have a partner."""
    partners = sorted({j for _, j in table.gold})
    keep = round(len(partners) * share * len(table.left) / len({i for i, _ in table.gold}))
    gone = set(random.Random(0).sample(partners, max(len(partners) - keep, 0)))
    place = {j: k for k, j in enumerate(j for j in range(len(table.right)) if j not in gone)}
    gold = {(i, place[j]) for i, j in table.gold if j in place}
    return Link(table.fields, table.left, [table.right[j] for j in place], gold)


def childcare() -> Dedupe:
    file = "dedupe-examples/csv_example/csv_example_input_with_true_ids.csv"
    rows = read(file, ["True Id", "Site name", "Address", "Zip", "Phone"])
    return Dedupe(["name", "address", "zip", "phone"], [r[1:] for r in rows], [r[0] for r in rows])


def cora() -> Dedupe:
    fields = ["author", "title", "venue", "year"]
    rows = read("er-full-gold/cora/cora.csv", fields, "|")
    gold = list(range(len(rows)))
    for line in data_file("er-full-gold/cora/cora_gt.csv").read_text().split():
        i, j = sorted(map(int, line.split("|")))
        gold[j] = min(gold[j], i)  # every pair of a group is listed
    return Dedupe(fields, rows, list(gold))


def titles(name: str) -> Link:
    left, right = (read(f"autofj/{name}/{side}.csv", ["id", "title"]) for side in ("right", "left"))
    here, there = ({row[0]: place for place, row in enumerate(side)} for side in (left, right))
    gold = {(here[i], there[j]) for i, j in read(f"autofj/{name}/gt.csv", ["id_r", "id_l"])}
    return Link(["name"], [row[1:] for row in left], [row[1:] for row in right], gold)


def typo(text: str, rng: random.Random) -> str:
    at, letter = rng.randrange(len(text) or 1), rng.choice(string.ascii_lowercase)
    letter = rng.choice(string.digits) if text[at : at + 1].isdigit() else letter
    middle = rng.choice(["", letter, text[at : at + 1] + letter])
    return text[:at] + middle + text[at + 1 :]


def companies(count: int = 1500, copies: Sequence[int] = (1, 1, 1, 2, 3, 4)) -> Dedupe:
    """Made-up firms, many of one surname or trade, under other legal forms and with typos."""
    rng = random.Random(0)
    surnames = sorted({row[1].title() for row in people("4a").rows if row[1]})[::3]
    trades = "Electronics Logistics Foods Engineering Holdings Consulting Motors Textiles Media"
    forms = [["Ltd", "Limited", "Ltd."], ["Inc", "Inc.", "Incorporated"], ["Corp", "Corporation"]]
    firms: set[str] = set()
    while len(firms) < count:
        owners = " & ".join(rng.sample(surnames, rng.choice([1, 1, 2])))
        firms.add(f"{owners} {rng.choice(trades.split())}")
    rows, gold = [], []
    for firm in sorted(firms):
        form = rng.choice(forms)
        for _ in range(rng.choice(copies)):
            name = typo(firm, rng) if rng.random() < 0.3 else firm
            name = f"{name.replace('&', rng.choice(['&', 'and']))} {rng.choice([*form, ''])}"
            rows.append([rng.choice([str, str, str.upper])(name.strip())])
            gold.append(firm)
    return Dedupe(["name"], rows, list(gold))


def crowd(count: int) -> Dedupe:
    """Made-up people of five fields, drawn from FEBRL's values. A fifth are copies with faults."""
    rng, source = random.Random(0), people("4a").rows
    rows: Rows = []
    gold: list[Hashable] = []
    while len(rows) < count:
        given, surname, number, street, suburb = (rng.choice(source)[k] for k in (0, 1, 2, 3, 5))
        born = f"{rng.randint(1930, 2005)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        person, entity = [given, surname, f"{number} {street}".strip(), suburb, born], len(rows)
        for copy in range(rng.choice([1] * 9 + [2, 2, 3])):
            row = list(person)
            for place in rng.sample(range(5), rng.randint(1, 3) if copy else 0):
                row[place] = typo(row[place], rng) if rng.random() < 0.8 else ""
            rows.append(row)
            gold.append(entity)
    return Dedupe(["given", "surname", "address", "suburb", "born"], rows[:count], gold[:count])


def households(count: int = 600) -> Dedupe:
    """Made-up families, whose members differ only in given name and birth. A fifth have a copy."""
    rng, source = random.Random(0), [row for row in people("4a").rows if all(row)]
    rows: Rows = []
    gold: list[Hashable] = []
    for home in rng.sample(source, count):
        for given in rng.sample(sorted({row[0] for row in source[:300]}), rng.choice([1, 2, 2, 4])):
            person = [given, home[1], f"{home[2]} {home[3]}", home[5], rng.choice(source)[8]]
            copy, place = list(person), rng.randrange(5)
            copy[place] = typo(copy[place], rng)
            own = [person, copy][: rng.choice([1, 1, 1, 1, 2])]
            gold += [len(rows)] * len(own)
            rows += own
    return Dedupe(["given", "surname", "address", "suburb", "born"], rows, gold)


def parts(count: int = 1000) -> Dedupe:
    """Made-up stock with running numbers, so that a code's neighbours are other things."""
    rng = random.Random(0)
    rows: Rows = []
    gold: list[Hashable] = []
    for number in range(count):
        words = [rng.choice(own.split()) for own in ("steel brass nylon", "bolt nut washer hinge")]
        maker = rng.choice(["Harwick", "Tarvik", "Brenmoor"])
        row = [f"P-{10_000 + number}", " ".join(words), maker]
        copy = [f"p{10_000 + number}", typo(row[1], rng), rng.choice([f"{maker} Ltd", ""])]
        own = [row, copy][: rng.choice([1, 1, 1, 1, 2])]
        gold += [number] * len(own)
        rows += own
    return Dedupe(["code", "item", "maker"], rows, gold)


def products() -> Link:
    return whole("D3", "amazon", "gp", ["title", "manufacturer", "price"], "#")


def papers() -> Link:
    return whole("D4", "dblp", "acm", ["title", "authors", "venue", "year"], "%")


def people_linked(fields: str = PERSON) -> Link:
    return linked(only(people("4b"), fields), only(people("4a"), fields))


TABLES: dict[str, Callable[[], Link | Dedupe]] = {
    "amazon-google": products,
    "dblp-acm": papers,
    "febrl2": lambda: people("2"),
    "childcare": childcare,
    "cora": cora,
    "companies": companies,
    "companies-many-copies": lambda: companies(30, (1, 5, 40, 150)),
    "febrl1": lambda: people("1"),
    "febrl1-three-fields": lambda: only(people("1"), "given_name surname suburb"),
    "crowd": lambda: crowd(4000),
    "households": households,
    "parts": parts,
    "companies-few": lambda: few(companies()),
    "childcare-few": lambda: few(childcare()),
    "febrl2-few": lambda: few(people("2"), 0.2),
    "dblp-acm-few": lambda: few(stacked(papers())),
    "dblp-acm-stacked": lambda: stacked(papers()),
    "hospitals-stacked": lambda: stacked(titles("Hospital")),
    "febrl4": people_linked,
    "febrl4-third": lambda: thinned(people_linked()),
    "febrl4-three-fields-third": lambda: thinned(people_linked("given_name surname suburb")),
    "amazon-google-third": lambda: thinned(products()),
    "dblp-acm-third": lambda: thinned(papers()),
    "companies-halves": lambda: halves(companies()),
    "childcare-halves": lambda: halves(childcare()),
    **{name.lower(): lambda name=name: titles(name) for name in NAMES},
    **{f"{name.lower()}-third": lambda name=name: thinned(titles(name)) for name in NAMES},
}
