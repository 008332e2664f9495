"""Look-up jobs for measuring `match`, in which about a third of the left texts have no partner.

`fitting` uses only data that a shipped model may learn from. `development` is for choosing
settings, and `reported` is for neither. Most files are read from STSFRAME_DATA.
"""

import csv
import json
import os
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import shop
from sklearn.feature_extraction.text import TfidfVectorizer

import stsframe

DATA = Path(os.environ.get("STSFRAME_DATA", "data"))


class Job(NamedTuple):
    """`gold` has each left text's right answers. Some left texts have none."""

    left: list[str]
    right: list[str]
    gold: dict[str, set[str]]

    def labels(self) -> dict[str, str]:
        """For each right text that is an answer, the first of those that answer the same."""
        return {text: min(answers) for answers in self.gold.values() for text in answers}


def job(links: Iterable[tuple[str, str]], others: Iterable[str] = (), most: int = 600) -> Job:
    """Up to `most` linked left texts, of which a third lose their partners; `others` have none."""
    gold = defaultdict(set)
    for left, right in links:
        gold[left].add(right)
    rng = random.Random(1)
    left = rng.sample(sorted(gold), min(most, len(gold)))
    answers = sorted({tuple(sorted(gold[text])) for text in left})
    gone = {text for answer in rng.sample(answers, len(answers) // 3) for text in answer}
    right = {text for answer in gold.values() for text in answer}.union(others) - gone
    return Job(left, sorted(right), {t: gold[t] - gone for t in left if gold[t] - gone})


def thinned(whole: Job, queries: int, others: int | None) -> Job:
    """The first queries, with their answers and, unless None, only so many of the other texts."""
    left = whole.left[:queries]
    gold = {text: whole.gold[text] for text in left if text in whole.gold}
    if others is None:
        return Job(left, whole.right, gold)
    nearest = tfidf_cosines(whole._replace(left=left)).max(axis=0).argsort()[::-1]
    answers = set().union(*gold.values())
    rest = [whole.right[row] for row in nearest if whole.right[row] not in answers]
    return Job(left, sorted([*answers, *rest[:others]]), gold)


def smaller(whole: Job, size: int) -> Job:
    """The same kind of job on a collection of about `size` texts."""
    rng = random.Random(size)
    linked = rng.sample(sorted(whole.gold), min(size // 2 + 1, len(whole.gold), 40))
    right = {min(whole.gold[text]) for text in linked}
    right |= set(rng.sample(whole.right, min(size // 2, len(whole.right))))
    lonely = [text for text in whole.left if not whole.gold.get(text, set()) & right]
    left = linked + rng.sample(lonely, min(len(linked) // 2 + 1, len(lonely)))
    return Job(left, sorted(right), {text: whole.gold[text] & right for text in linked})


def tfidf_cosines(job: Job) -> Any:
    """The peer: every pair's cosine by character TF-IDF."""
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit(job.left + job.right)
    return (vectors.transform(job.left) @ vectors.transform(job.right).T).toarray()


def _rows(name: str, separator: str = ",") -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator, skipinitialspace=True))


def autofj_tables() -> list[str]:
    return sorted(path.parent.name for path in DATA.glob("autofj/*/gt.csv"))


def autofj(name: str, most: int = 600) -> Job:
    links = [(row["title_r"], row["title_l"]) for row in _rows(f"autofj/{name}/gt.csv")]
    return job(links, [row["title"] for row in _rows(f"autofj/{name}/left.csv")], most)


def whole_autofj(name: str) -> Job:
    """As it is published: every left text has its partner."""
    gold = {row["title_r"]: {row["title_l"]} for row in _rows(f"autofj/{name}/gt.csv")}
    return Job(list(gold), [row["title"] for row in _rows(f"autofj/{name}/left.csv")], gold)


def catalogued(name: str, most: int) -> Job:
    data, answers = stsframe.dataset(name).sample(most), defaultdict(set)
    left, right = ([", ".join(row.values()) for row in rows] for rows in (data.left, data.right))
    for text, entity in zip(right, data.right_entities, strict=True):
        answers[entity].add(text)
    gold = zip(left, data.left_entities, strict=True)
    return Job(left, right, {text: answers[entity] for text, entity in gold if answers[entity]})


def _febrl(*fields: str) -> Job:
    a, b = (
        {
            row["rec_id"].split("-")[1]: " ".join(row[f] for f in fields).strip()
            for row in _rows(name)
        }
        for name in ("febrl/dataset4a.csv", "febrl/dataset4b.csv")
    )
    return job(((b[key], a[key]) for key in list(a)[:2000] if a[key] and b[key]), most=400)


def _products(noise: float) -> Job:
    rng = random.Random(noise)
    products = shop.products(2000, rng)
    return job((shop.title(p, rng, noise / 2), shop.title(p, rng, noise)) for p in products)


def _by_topic(topics: Iterable[list[str]], examples: int, seed: int) -> Job:
    """Any of a topic's first few texts answers its others."""
    links = []
    for own in topics:
        own = own if seed == 0 else random.Random(seed).sample(own, len(own))
        links += [(left, right) for left in own[examples:] for right in own[:examples]]
    return job(links)


def _questions() -> list[list[str]]:
    lines = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines[1:]]


def _asked_often(examples: int) -> Job:
    """Questions as a log has them: many times over, with greetings, and a word lost or mistyped."""
    rng = random.Random(examples)
    before = [
        "",
        "",
        "hi, ",
        "can you tell me ",
        "i want to know ",
        "please help me, ",
        "i need to ask ",
    ]
    after = ["", "", "", " please", " right now", " today", " for me", " thanks"]

    def asked(text: str) -> str:
        words = text.lower().rstrip("?.").split()
        place = rng.randrange(len(words))
        words[place] = rng.choice([words[place], words[place][:-1], "" if words[2:] else "my"])
        return " ".join(f"{rng.choice(before)}{' '.join(words)}{rng.choice(after)}".split())

    links = []
    for own in _questions():
        known = [asked(text) for text in rng.choices(own[1:], k=examples)]
        links += [
            (left, right) for left in map(asked, own * 2) if left not in known for right in known
        ]
    return job(links)


def _captions() -> Job:
    rows = json.loads((DATA / "sugarcrepe-pp/replace_obj.json").read_bytes())
    return job(((row["caption2"], row["caption"]) for row in rows), most=300)


def fitting() -> Iterator[tuple[str, Job]]:
    """Each job with its kind."""
    for name in autofj_tables()[::2]:
        yield "names", autofj(name, 120)
    for name in ("firms", "games", "parks"):
        yield "names", catalogued(f"lookup/secondstring_{name}", 120)
    yield "people", _febrl("given_name", "surname")
    yield "people", _febrl("street_number", "address_1", "suburb")
    for noise in (0.3, 0.6, 1.0):
        yield "products", _products(noise)
    yield "questions", _captions()
    for seed, examples in enumerate([1, 1, 2, 3, 4]):
        yield "questions", _by_topic(_questions(), examples, seed)
    for examples in (3, 5, 8, 12):
        yield "questions", _asked_often(examples)


def _tables(folder: str, left: str, right: str, separator: str) -> Job:
    a, b = (
        {row["id"]: row["title"] for row in _rows(f"er-full-gold/{folder}/{name}.csv", separator)}
        for name in (left, right)
    )
    links = _rows(f"er-full-gold/{folder}/gt.csv", separator)
    return job(((a[row["D1"]], b[row["D2"]]) for row in links), b.values(), 1200)


def _ditto(pattern: str, field: str) -> Job:
    links, others = [], []
    for path in sorted(DATA.glob(pattern)):
        for line in path.read_text("utf-8").splitlines():
            a, b = (t.strip() for t in re.findall(rf"COL {field} VAL (.*?)(?= COL |\t)", line))
            links += [(a, b)] * line.endswith("1")
            others.append(b)
    return job([link for link in links if link[0] != link[1]], others, 1200)


def _beer() -> Job:
    a, b = (
        {row["id"]: row["Beer_Name"] for row in _rows(f"magellan/beer/table{t}.csv")} for t in "AB"
    )
    rows = [
        row for part in ("train", "valid", "test") for row in _rows(f"magellan/beer/{part}.csv")
    ]
    return job(
        ((a[r["ltable_id"]], b[r["rtable_id"]]) for r in rows if r["label"] == "1"), b.values()
    )


def clinc(part: str, examples: int) -> Job:
    """Questions in and out of scope, two to one, against a few examples of each intent."""
    data, known = json.loads((DATA / "clinc150/data_full.json").read_bytes()), defaultdict(list)
    for text, intent in data["train"]:
        known[intent].append(text)
    rng, outside = random.Random(1), [text for text, _ in data[f"oos_{part}"]]
    answers = {intent: set(rng.sample(texts, examples)) for intent, texts in known.items()}
    inside = rng.sample(data[part], 2 * len(outside))
    right = sorted(text for texts in answers.values() for text in texts)
    return Job([t for t, _ in inside] + outside, right, {t: answers[i] for t, i in inside})


def covid() -> Job:
    """Rewordings of an FAQ's questions, against all of those."""
    data = stsframe.dataset("sameness/covid_faq")
    pairs = zip(data.texts_a, data.texts_b, data.scores, strict=True)
    gold = {b.strip(): {a.strip()} for a, b, same in pairs if same}
    return Job(list(gold), sorted(set(map(str.strip, data.texts_a))), gold)


def _banking(examples: int) -> Job:
    topics = defaultdict(list)
    for row in _rows("banking77/train.csv"):
        topics[row["category"]].append(row["text"].strip())
    return _by_topic([texts[:30] for texts in topics.values()], examples, 1)


def banking(examples: int | None, queries: int | None = None, develop: bool = False) -> Job:
    """Test questions against the published few examples of each intent, or against all.

    With `develop`, the questions are training ones that are no examples.
    """
    train = [(row["text"].strip(), row["category"]) for row in _rows("banking77/train.csv")]
    known, folder = train, DATA / f"banking77/train_{examples}"
    if examples:
        texts, intents = ((folder / n).read_text("utf-8").splitlines() for n in ("seq.in", "label"))
        known = list(zip(texts, intents, strict=True))
    answers = defaultdict(set)
    for text, intent in known:
        answers[intent].add(text)
    asked = [(row["text"].strip(), row["category"]) for row in _rows("banking77/test.csv")]
    if develop:
        asked = [(text, intent) for text, intent in train if text.lower() not in answers[intent]]
    asked = random.Random(1).sample(asked, len(asked))[:queries]
    gold = {text: answers[intent] for text, intent in asked}
    return Job(list(gold), [text for text, _ in known], gold)


def development() -> dict[str, Job]:
    return {
        "beer names": _beer(),
        "DBLP-ACM titles": _tables("D4", "dblp", "acm", "%"),
        "banking77, 5 examples": _banking(5),
        "CLINC (val), 1 example": clinc("val", 1),
        "CLINC (val), 10 examples": clinc("val", 10),
    }


def reported() -> dict[str, Job]:
    return {
        "Amazon-Google titles (D3)": _tables("D3", "amazon", "gp", "#"),
        "Amazon-Google titles (Ditto's)": _ditto("amazon-google/*.txt", "title"),
        "CLINC (test), 1 example": clinc("test", 1),
        "CLINC (test), 10 examples": clinc("test", 10),
        **{f"autofj {name}": autofj(name) for name in autofj_tables()[1::2]},
    }
