"""Training TWE-2 (Liu et al. 2015), in memory that does not grow with the corpus."""

import logging
import random
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_twe import corpus
from stsframe_twe.embeddings import TopicalVectors

log = logging.getLogger(__name__)

_MOST_WORDS = 200_000
_MOST_SENSES = 500_000
_LDA_TOKENS = 5_000_000
_FEWEST_WORDS = 10
# The commonest words, up to this share of all tokens, say nothing about topics.
_COMMON_SHARE, _MOST_COMMON = 0.45, 150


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
        output.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", ".twe", output.parent) as scratch:
            text, tagged, draft = (Path(scratch, name) for name in ("text", "tagged", "draft"))
            read = (words for file in files for words in corpus.paragraphs(file))
            _write(text, stsframe.progress(read, "reading", unit="paragraph"))
            self._train(_Lines(text), tagged).save(draft)
            draft.replace(output)

    def _train(self, text: "_Lines", tagged: Path) -> TopicalVectors:
        plain = self._skip_gram(
            self.epochs, alpha=0.05, min_count=self.min_count, max_final_vocab=_MOST_WORDS
        )
        plain.max_vocab_size = 20 * _MOST_WORDS
        if text.path.stat().st_size:
            plain.build_vocab(text)
        words = plain.wv.index_to_key
        if len(words) < _FEWEST_WORDS:
            raise stsframe.UserError(
                f"the corpus is empty or too small: {len(words)} words occur {self.min_count} "
                f"times or more, and training needs {_FEWEST_WORDS}; give more text"
            )
        log.info("training on %d tokens of %d words", plain.corpus_total_words, len(words))
        counts = plain.wv.expandos["count"].astype(np.int64)
        phi, alpha = self._lda(text, plain, counts)
        _fit(plain, text, plain.corpus_count, "word vectors")
        senses = np.tile(np.arange(len(words), dtype=np.int32)[:, None], self.topics)
        model = TopicalVectors(words, counts, phi, alpha, senses, plain.wv.vectors)
        self._add_senses(model, plain, text, tagged)
        # Skip-gram's vectors share a large mean, which would make all sums look alike.
        model.table -= plain.wv.vectors.mean(axis=0)
        return model

    def _skip_gram(self, epochs: int, **more: Any) -> Any:
        from gensim.models import Word2Vec

        shared = {"vector_size": self.dimensions, "window": self.window, "seed": self.seed}
        return Word2Vec(sg=1, sample=1e-4, epochs=epochs, workers=self.threads, **shared, **more)

    def _lda(
        self, text: "_Lines", plain: Any, counts: NDArray[np.int64]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each word's probability in each topic, and the prior, from a sample of paragraphs."""
        import tomotopy

        numbers = plain.wv.key_to_index  # commonest first
        common = min(_MOST_COMMON, np.searchsorted(counts.cumsum(), _COMMON_SHARE * counts.sum()))
        share, chance = _LDA_TOKENS / counts[common:].sum(), random.Random(self.seed)
        lda = tomotopy.LDAModel(k=self.topics, seed=self.seed)
        for paragraph in text:
            if chance.random() < share:
                topical = [word for word in paragraph if numbers.get(word, -1) >= common]
                if topical:
                    lda.add_doc(topical)
        with stsframe.progress(None, "topics", self.iterations) as bar:
            for done in range(0, self.iterations, 10):
                lda.train(min(10, self.iterations - done), workers=self.threads)
                bar.update(lda.global_step - bar.n)
        phi = np.zeros((len(numbers), self.topics), np.float32)
        seen = [numbers[word] for word in lda.used_vocabs]
        phi[seen] = np.transpose([lda.get_topic_word_dist(k) for k in range(self.topics)])
        return phi, np.maximum(lda.alpha, 1e-5).astype(np.float32)

    def _add_senses(self, model: TopicalVectors, plain: Any, text: "_Lines", tagged: Path) -> None:
        """Give each (word, topic) that is frequent enough a vector, started from the word's."""
        seen = np.zeros(model.senses.size, np.int64)

        def tag(paragraph: list[str]) -> Iterable[str]:
            numbers = model.lookup(paragraph)
            numbers = numbers[numbers >= 0]
            cells = numbers * self.topics + model.topics(numbers)
            np.add.at(seen, cells, 1)
            return map(str, cells.tolist())

        _write(tagged, map(tag, stsframe.progress(text, "assigning topics", plain.corpus_count)))
        cells = np.flatnonzero((seen >= self.min_count) & (model.phi.ravel() > 0))
        cells = cells[np.argsort(-seen[cells], kind="stable")[:_MOST_SENSES]]
        model.senses.flat[cells] = len(model.words) + np.arange(len(cells))
        origins = np.concatenate([np.arange(len(model.words)), cells // self.topics])

        # gensim's keys are the rows of the new table. Plain words are locked, so that the
        # senses stay in the space of the vectors that they fall back to.
        counts = np.bincount(model.senses.ravel(), seen).astype(np.int64)
        topical = self._skip_gram(self.topic_epochs, min_count=1, alpha=0.025)
        topical.build_vocab_from_freq({str(row): n for row, n in enumerate(counts.tolist()) if n})
        rows = np.array(topical.wv.index_to_key, np.int64)
        topical.wv.vectors[:] = plain.wv.vectors[origins[rows]]
        topical.syn1neg[:] = plain.syn1neg[origins[rows]]
        topical.wv.vectors_lockf = (rows >= len(model.words)).astype(np.float32)
        _fit(topical, _Lines(tagged, model.senses.ravel()), plain.corpus_count, "topical vectors")
        model.table = plain.wv.vectors[origins]
        model.table[rows] = topical.wv.vectors


@dataclass
class _Lines:
    """A scratch file's paragraphs, as often as asked. `renamed` maps tokens that are numbers."""

    path: Path
    renamed: NDArray[np.int32] | None = None

    def __iter__(self) -> Iterator[list[str]]:
        with self.path.open(encoding="utf-8") as file:
            for tokens in map(str.split, file):
                if self.renamed is not None:
                    tokens = list(map(str, self.renamed[list(map(int, tokens))].tolist()))
                yield tokens


def _write(path: Path, paragraphs: Iterable[Iterable[str]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(tokens) + "\n" for tokens in paragraphs)


def _fit(model: Any, text: _Lines, paragraphs: int, what: str) -> None:
    from gensim.models.callbacks import CallbackAny2Vec

    with stsframe.progress(None, what, model.epochs, "epoch") as bar:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: bar.update()
        model.train(text, total_examples=paragraphs, epochs=model.epochs, callbacks=[callback])
