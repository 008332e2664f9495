"""The tables on which record matching is measured beside its peers, each with its gold."""

import csv
import random
import string
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from stsframe import data_file

Rows = list[list[str]]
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


def products() -> Link:
    return whole("D3", "amazon", "gp", ["title", "manufacturer", "price"], "#")


def papers() -> Link:
    return whole("D4", "dblp", "acm", ["title", "authors", "venue", "year"], "%")


TABLES: dict[str, Callable[[], Link | Dedupe]] = {
    "amazon-google": products,
    "dblp-acm": papers,
    "febrl2": lambda: people("2"),
    "childcare": childcare,
    "cora": cora,
    "companies": companies,
}
