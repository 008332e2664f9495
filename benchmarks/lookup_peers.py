"""The peers of `task=lookup`, as run folders for `compare`. Only their ranking can be judged.

python benchmarks/lookup_peers.py -o DIR [--minilm] [task.split=dev ...]
"""

import argparse
from pathlib import Path
from types import SimpleNamespace

import peers
from sklearn.feature_extraction.text import TfidfVectorizer

import stsframe


class Tfidf:
    """Character n-grams, weighted by their rarity in the collection and the queries."""

    def index(self, texts: list[str]) -> SimpleNamespace:
        def search(queries: list[str], top: int) -> list[list[SimpleNamespace]]:
            vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit(texts + queries)
            cosines = (vectors.transform(queries) @ vectors.transform(texts).T).toarray()
            return [
                [SimpleNamespace(id=k, confidence=row[k]) for k in (-row).argsort()[:top]]
                for row in cosines
            ]

        return SimpleNamespace(search=search)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*")
    parser.add_argument("-o", "--output", type=Path, default=Path("outputs/lookup"))
    parser.add_argument("--minilm", action="store_true", help="MiniLM-L6 too, which takes minutes")
    options = parser.parse_args()
    systems: dict[str, object] = {"tfidf": Tfidf()}
    if options.minilm:
        systems["minilm"] = SimpleNamespace(encode=peers.minilm_vectors())
    for name, system in systems.items():
        given = {"overrides": options.overrides, "output": options.output / name, "name": name}
        print(name, stsframe.evaluate(system, ["lookup"], **given)["lookup"]["mean"])
