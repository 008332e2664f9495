"""The aligner as a component."""

import functools
from dataclasses import dataclass

import stsframe
from stsframe_aligner import passages
from stsframe_aligner.candidates import Comparer
from stsframe_aligner.content import word_kinds
from stsframe_aligner.stages import Alignment
from stsframe_aligner.text import Text


@dataclass
class Sultan:
    """Aligns similar words that stand in similar contexts, in stages (Sultan et al. 2014).

    Words with the same spelling, stem or lemma have the similarity 1, and `word_sim` rates the
    rest. A pair needs the similarity `threshold`, which suits PPDB; lower it for a graded
    word_sim, to about 0.6 for `vectors`. Its context has the share `context` of its score.
    With `strict`, words that only `word_sim` matches need some evidence from their context.
    """

    threshold: float = 0.9
    context: float = 0.1
    strict: bool = False
    tokenizer: stsframe.Tokenizer = stsframe.slot("spacy")
    word_sim: stsframe.WordSim = stsframe.slot("ppdb")

    needs = ("stem", "stop", "lemma", "tag", "pos", "head", "dep", "entity")
    languages = ("english",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not (0 < self.threshold <= 1 and 0 <= self.context <= 1):
            raise ValueError("threshold must be above 0 and at most 1, and context from 0 to 1")

    def align(self, pairs: stsframe.Pairs) -> list[list[stsframe.Link]]:
        tokens = pairs.tokens(self.tokenizer)
        kinds, starts = word_kinds(tokens), tokens.bounds.tolist()

        @functools.lru_cache(16)
        def text(number: int) -> Text:
            return Text(tokens, number, kinds[starts[number] : starts[number + 1]].tolist())

        numbers = list(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True))
        blocks = [passages.blocks(tokens, a, b) for a, b in numbers]
        candidates = Comparer(tokens, kinds, self.word_sim, self.threshold).compare(
            [
                (starts[a], starts[b], *block)
                for (a, b), own in zip(numbers, blocks, strict=True)
                for block in own
            ]
        )
        found = []
        for (a, b), own in zip(stsframe.progress(numbers, "aligning"), blocks, strict=True):
            alignment = Alignment(text(a), text(b), self.context, self.strict)
            for ours, theirs in own:
                alignment.extend(ours, theirs, next(candidates))
            found.append(sorted(alignment.links.values()))
        return found
