"""What users would run instead on records. Each gives scored pairs, and its usual threshold.

A pair is a left row and a right one, or two rows of the table that is deduplicated.
"""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from record_tables import Dedupe, Link

Found = tuple[list[tuple[int, int, float]], float]

# For Splink: how each field is compared, the rules whose pairs are scored and trained on, and a
# strict rule from which it estimates how many pairs match.
_PERSON = {"given_name": "name", "surname": "name", "date_of_birth": "code", "postcode": "code"}
_SPLINK: dict[str, tuple[dict[str, str], list[list[str]], list[str]]] = {
    "title manufacturer price": (
        {"title": "text", "manufacturer": "name", "price": "amount"},
        [["split_part(title, ' ', 1)"], ["split_part(title, ' ', 2)"], ["manufacturer"], ["price"]],
        ["substr(title, 1, 20)"],
    ),
    "title authors venue year": (
        {"title": "text", "authors": "text", "venue": "name", "year": "exact"},
        [["substr(title, 1, 10)"], ["substr(authors, 1, 8)"], ["year", "right(title, 6)"]],
        ["title", "year"],
    ),
    "given_name surname street_number address_1 address_2 suburb postcode state date_of_birth": (
        _PERSON
        | {"street_number": "exact", "state": "exact"}
        | dict.fromkeys(["address_1", "address_2", "suburb"], "name"),
        [["date_of_birth"], ["postcode"], ["surname"], ["given_name"], ["address_1"], ["suburb"]],
        ["given_name", "surname", "date_of_birth"],
    ),
    "name address zip phone": (
        {"name": "text", "address": "text", "zip": "exact", "phone": "code"},
        [["phone"], ["substr(address, 1, 6)"], ["substr(name, 1, 10)"]],
        ["phone", "substr(address, 1, 6)"],
    ),
    "author title venue year": (
        {"author": "text", "title": "text", "venue": "text", "year": "exact"},
        [["substr(title, 1, 10)"], ["year"], ["substr(author, 1, 8)"]],
        ["substr(title, 1, 25)", "year"],
    ),
    "name": ({"name": "text"}, [["substr(name, 1, 3)"], ["substr(name, 5, 4)"]], ["name"]),
    "given surname address suburb born": (
        dict.fromkeys(["given", "surname", "address", "suburb"], "name") | {"born": "code"},
        [["born"], ["given", "surname"], ["address"], ["surname", "suburb"], ["given", "suburb"]],
        ["given", "surname", "born"],
    ),
}


def _sides(table: Link | Dedupe) -> list[list[list[str]]]:
    return [table.left, table.right] if isinstance(table, Link) else [table.rows]


def _comparison(field: str, kind: str) -> Any:
    import splink.comparison_level_library as level
    import splink.comparison_library as library

    if kind == "name":
        return library.NameComparison(field)
    if kind == "code":
        return library.DamerauLevenshteinAtThresholds(field, [1, 2])
    if kind == "exact":
        return library.ExactMatch(field).configure(term_frequency_adjustments=True)
    if kind == "amount":
        near = [level.PercentageDifferenceLevel(field, share) for share in (0.1, 0.3, 0.6)]
    else:
        a, b = f"{field}_words_l", f"{field}_words_r"
        shared = f"len(list_intersect({a}, {b})) / sqrt(len({a}) * len({b}))"
        near = [level.ExactMatchLevel(field), level.JaroWinklerLevel(field, 0.95)]
        near += [level.CustomLevel(f"{shared} >= {share}") for share in (0.8, 0.65, 0.5, 0.3)]
    return library.CustomComparison([level.NullLevel(field), *near, level.ElseLevel()], field)


def _rarest(values: list[list[str]]) -> list[list[str]]:
    """Each value's two rarest words that another value has too."""
    counts = Counter(word for words in values for word in words)
    return [sorted((w for w in words if counts[w] > 1), key=counts.get)[:2] for words in values]


def splink(table: Link | Dedupe) -> Found:
    """As its tutorial has it: cleaned columns, several blocking rules, u by sampling, m by EM."""
    import duckdb
    import pandas as pd
    from splink import DuckDBAPI, Linker, SettingsCreator, block_on

    logging.disable(logging.WARNING)
    kinds, rules, strict = _SPLINK[" ".join(table.fields)]
    api, sides = DuckDBAPI(duckdb.connect(config={"threads": 1})), _sides(table)
    both = pd.concat(
        [pd.DataFrame(rows, columns=table.fields) for rows in sides], keys=[0, 1][: len(sides)]
    )
    scored = [block_on(*rule) for rule in rules]
    for field, kind in kinds.items():
        if kind == "amount":
            both[field] = pd.to_numeric(both[field], errors="coerce").replace(0, np.nan)
            continue
        plain = both[field].str.lower().str.replace(r"\W+", " ", regex=True).str.strip()
        both[field] = plain.astype(object).where(plain != "", None)
        if kind == "text":
            both[f"{field}_words"] = words = [sorted(set(value.split())) for value in plain]
            if field in ("title", "name"):
                both["rare"] = _rarest(words)
                scored.append(block_on("rare", arrays_to_explode=["rare"]))
    frames = [
        api.register(both.loc[k].reset_index(names="unique_id"), dataset_display_name="ab"[k])
        for k in range(len(sides))
    ]
    settings = SettingsCreator(
        link_type="link_only" if len(frames) == 2 else "dedupe_only",
        comparisons=[_comparison(*item) for item in kinds.items()],
        blocking_rules_to_generate_predictions=scored,
    )
    linker = Linker(frames if len(frames) == 2 else frames[0], settings)
    linker.training.estimate_probability_two_random_records_match([block_on(*strict)], recall=0.6)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
    for rule in rules[:3] if len(kinds) > 1 else ():  # EM needs a field besides the rule's
        linker.training.estimate_parameters_using_expectation_maximisation(block_on(*rule))
    found = linker.inference.predict(threshold_match_weight=-12).as_pandas_dataframe()
    return list(zip(found.unique_id_l, found.unique_id_r, found.match_weight, strict=True)), 0.0


def semhash(table: Link | Dedupe, thresholds: Sequence[float] = (0.9,)) -> Found:
    """With every field as a column. Its encoder is WordLlama, static like its own potion."""
    from semhash import SemHash

    import stsframe

    class Encoder:
        model = stsframe.load()

        def encode(self, inputs: Any, **options: Any) -> Any:
            return self.model.embed([text.lower() or "-" for text in inputs])

    *left, right = (
        [{**dict(zip(table.fields, row, strict=True)), "row": i} for i, row in enumerate(rows)]
        for rows in _sides(table)
    )
    index = SemHash.from_records(right, columns=table.fields, model=Encoder())
    if left:
        found = index.deduplicate(left[0], min(thresholds)).filtered
        return [(one.record["row"], one.duplicate_of["row"], one.score) for one in found], 0.9
    # Its groups depend on the threshold, so each threshold's pairs are given as they come.
    pairs, result = [], index.self_deduplicate(min(thresholds))
    for least in sorted(thresholds):
        if least > result.threshold:
            result.rethreshold(least)
        pairs += [(one.record["row"], one.duplicate_of["row"], least) for one in result.filtered]
    return pairs, 0.9


def semhash_joined(table: Link | Dedupe, thresholds: Sequence[float] = (0.9,)) -> Found:
    """With a record's fields as one text, so that a short field does not count as a long one."""
    sides = ([[" ".join(row)] for row in rows] for rows in _sides(table))
    return semhash(type(table)(["text"], *sides, table.gold), thresholds)


def tfidf(table: Link | Dedupe) -> Found:
    """The cosine of whole records' character n-grams, for each row's 30 nearest."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import NearestNeighbors

    sides = [[" ".join(row) for row in rows] for rows in _sides(table)]
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True)
    vectorizer.fit([text for side in sides for text in side])
    search = NearestNeighbors(n_neighbors=30, metric="cosine").fit(vectorizer.transform(sides[-1]))
    distances, rows = search.kneighbors(vectorizer.transform(sides[0]))
    lefts = np.repeat(np.arange(len(rows)), 30)
    return list(zip(lefts, rows.ravel(), 1 - distances.ravel(), strict=True)), 0.7


PEERS: dict[str, Callable[..., Found]] = {
    "Splink": splink,
    "SemHash": semhash,
    "SemHash, joined": semhash_joined,
    "TF-IDF": tfidf,
}
