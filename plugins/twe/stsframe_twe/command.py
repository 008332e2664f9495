"""`stsframe train-twe`: topical vectors from the user's own corpus."""

import argparse
import logging
from pathlib import Path

import stsframe
from stsframe_twe.training import Training

log = logging.getLogger(__name__)

_OPTIONS = {
    "topics": "LDA's number of topics",
    "dimensions": "the length of a vector",
    "window": "words of context on each side",
    "min_count": "the fewest tokens that earn a word, or a word in a topic, a vector",
    "epochs": "passes over the corpus for the plain vectors; 1 or 2 suit a whole dump",
    "topic_epochs": "passes for the topical vectors",
    "iterations": "sweeps of Gibbs sampling",
    "threads": "for skip-gram; more than 1 is quicker, but does not repeat exactly",
    "seed": "of every random choice",
}


def _configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        nargs="+",
        type=Path,
        help="files or folders of UTF-8 text, a paragraph a line, or a Wikipedia dump "
        "(pages-articles.xml); any may be .gz or .bz2",
    )
    parser.add_argument("-o", "--output", required=True, type=Path, help="the .npz file to write")
    for name, meaning in _OPTIONS.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=int,
            default=getattr(Training, name),
            metavar="N",
            help=f"{meaning} (default: %(default)s)",
        )


def _run(options: argparse.Namespace) -> None:
    training = Training(**{name: getattr(options, name) for name in _OPTIONS})
    training.run(options.corpus, options.output)
    log.info("wrote %s; use it with features.twe.path=%s", options.output, options.output)


COMMAND = stsframe.Command("train topical word vectors on your own corpus", _configure, _run)
