"""Training TWE-2 (Liu et al. 2015), in memory that does not grow with the corpus."""

import functools
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_twe import blocks, corpus
from stsframe_twe.embeddings import TopicalVectors, is_saved

log = logging.getLogger(__name__)

# These four bound the memory: 700,000 vectors of the default length take 280 MB.
_MOST_WORDS = 200_000
_MOST_SENSES = 500_000
_MOST_COUNTED = 20 * _MOST_WORDS
_LDA_TOKENS = 5_000_000
_FEWEST_WORDS = 10  # fewer can only be a wrong file
# The commonest words, up to this share of all tokens, say nothing about topics.
_COMMON_SHARE, _MOST_COMMON = 0.45, 150
# Senses start from trained vectors, at word2vec's rate. Words start from noise, at twice it.
_WORD_RATE, _SENSE_RATE = 0.05, 0.025


@dataclass
class Training:
    """The settings of a training run. With one thread, a seed repeats exactly."""

    topics: int = 50
    dimensions: int = 100
    window: int = 5
    min_count: int = 5
    epochs: int = 7
    topic_epochs: int = 2
    iterations: int = 200
    threads: int = 1
    seed: int = 1

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low, high = (0, 2**31 - 1) if name == "seed" else (1, 10_000)
            high = 1000 if name in ("topics", "dimensions") else high
            if not low <= value <= high:
                raise stsframe.UserError(f"{name} must be from {low} to {high:,}, not {value}")

    def run(self, sources: Sequence[Path], output: Path) -> None:
        """Train on files and folders. `output` is replaced only once the vectors are whole."""
        files = corpus.files(sources)
        if output.is_dir() or output.resolve() in {file.resolve() for file in files}:
            raise stsframe.UserError(f"{output} is a folder or part of the corpus; name a new file")
        if output.is_file() and output.stat().st_size and not is_saved(output):
            raise stsframe.UserError(
                f"{output} exists and holds no topical vectors; name a new file, or remove that one"
            )
        with stsframe.new_file(output) as draft:
            self._train(files, draft.parent).save(draft)

    def _train(self, files: Sequence[Path], scratch: Path) -> TopicalVectors:
        from stsframe_twe.skipgram import SkipGram

        text, numbered = scratch / "text", scratch / "numbered"
        words, counts = self._vocabulary(files, text)
        log.info("training on %d tokens of %d words", counts.sum(), len(words))
        numbers = {word: number for number, word in enumerate(words)}
        with text.open(encoding="utf-8") as file:
            known = ([numbers[word] for word in line.split() if word in numbers] for line in file)
            blocks.write(numbered, blocks.gather(known))
        text.unlink()

        random = np.random.default_rng(self.seed)
        phi, alpha = self._lda(numbered, counts, random)
        start = random.random((len(words), self.dimensions), np.float32)
        start[:] = (2 * start - 1) / self.dimensions
        plain = SkipGram(start, np.zeros_like(start), self.window, self.threads)
        plain.train(
            functools.partial(blocks.read, numbered), counts, self.epochs, _WORD_RATE, random
        )
        senses = np.tile(np.arange(len(words), dtype=np.int32)[:, None], self.topics)
        model = TopicalVectors(words, counts, phi, alpha, senses, plain.vectors)

        # Each sense starts from its word's vectors. Plain words are frozen, so that the senses
        # stay in the space of the vectors that they fall back to.
        origins, sizes = self._add_senses(model, numbered, scratch / "tagged")
        rows = np.append(model.senses, np.int32(blocks.END))  # END indexes the last, and so stays
        topical = SkipGram(
            plain.vectors[origins], plain.neighbours[origins], self.window, self.threads, len(words)
        )
        topical.train(
            lambda: (rows[block] for block in blocks.read(scratch / "tagged")),
            sizes,
            self.topic_epochs,
            _SENSE_RATE,
            random,
        )
        # Skip-gram's vectors share a large mean, which would make all sums look alike.
        model.table = topical.vectors - plain.vectors.mean(axis=0)
        return model

    def _vocabulary(self, files: Sequence[Path], text: Path) -> tuple[list[str], NDArray[np.int64]]:
        """The words, commonest first, and their counts. `text` gets a clean copy of the corpus."""
        counted, floor = Counter[str](), 0
        read = (words for file in files for words in corpus.paragraphs(file))
        with text.open("w", encoding="utf-8") as file:
            for paragraph in stsframe.progress(read, "reading", unit="paragraph"):
                file.write(" ".join(paragraph) + "\n")
                counted.update(paragraph)
                if len(counted) > _MOST_COUNTED:  # forget the rarest, as word2vec does
                    floor += 1
                    counted = Counter({word: n for word, n in counted.items() if n > floor})
        kept = {word: n for word, n in counted.most_common(_MOST_WORDS) if n >= self.min_count}
        if len(kept) < _FEWEST_WORDS:
            raise stsframe.UserError(
                f"the corpus is empty or too small: {len(kept)} words occur {self.min_count} "
                f"times or more, and training needs {_FEWEST_WORDS}; give more text"
            )
        return list(kept), np.array(list(kept.values()), np.int64)

    def _lda(
        self, numbered: Path, counts: NDArray[np.int64], random: np.random.Generator
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each word's probability in each topic, and the prior, from a sample of paragraphs."""
        from stsframe_twe import lda

        common = min(_MOST_COMMON, np.searchsorted(counts.cumsum(), _COMMON_SHARE * counts.sum()))
        share = _LDA_TOKENS / counts[common:].sum()
        sample = [p[p >= common] for p in blocks.paragraphs(numbered) if random.random() < share]
        return lda.fit(sample, len(counts), self.topics, self.iterations, random)

    def _add_senses(
        self, model: TopicalVectors, numbered: Path, tagged: Path
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Number each (word, topic) that is frequent enough, and give each row's word and count.

        `tagged` gets the corpus with each token as its place in `model.senses`.
        """
        seen = np.zeros(model.senses.size, np.int64)

        def tag() -> Iterator[list[int]]:
            for paragraph in stsframe.progress(blocks.paragraphs(numbered), "assigning topics"):
                cells = paragraph * self.topics + model.topics(paragraph.astype(np.int64))
                np.add.at(seen, cells, 1)
                yield cells.tolist()

        blocks.write(tagged, blocks.gather(tag()))
        cells = np.flatnonzero((seen >= self.min_count) & (model.phi.ravel() > 0))
        cells = cells[np.argsort(-seen[cells], kind="stable")[:_MOST_SENSES]]
        model.senses.flat[cells] = len(model.words) + np.arange(len(cells))
        origins = np.concatenate([np.arange(len(model.words)), cells // self.topics])
        return origins, np.bincount(model.senses.ravel(), seen, len(origins)).astype(np.int64)
