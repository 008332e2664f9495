"""The default vectors, which are trained on first use from a sample of Wikipedia."""

from pathlib import Path

import stsframe
from stsframe_twe.embeddings import DEFAULT_FILE
from stsframe_twe.training import Training


def _train(folder: Path) -> None:
    sources = [stsframe.data_file(f"enwiki-sample/wiki_{n:02}") for n in range(0, 100, 5)]
    Training().run(sources, folder / DEFAULT_FILE)


RESOURCE = stsframe.Resource(
    description="topical word vectors, trained here from a Wikipedia sample in a few minutes",
    licence="CC BY-SA 3.0 (the text)",
    files=f"{DEFAULT_FILE}, made by `stsframe train-twe`,",
    fetch=_train,
    prefetch=False,
)
