"""The default vectors, which are trained on first use from a sample of Wikipedia."""

from pathlib import Path

import stsframe

NAME = "twe"
_FILE = "twe.npz"


def _train(folder: Path) -> None:
    from stsframe_twe.training import Training

    sources = [stsframe.data_file(f"enwiki-sample/wiki_{n:02}") for n in range(0, 100, 5)]
    Training().run(sources, folder / _FILE)


RESOURCE = stsframe.Resource(
    description="topical word vectors, trained here from a Wikipedia sample in a few minutes",
    licence="CC BY-SA 3.0 (the text)",
    files=f"{_FILE}, made by `stsframe train-twe`,",
    fetch=_train,
    prefetch=False,
)


def locate(path: str | Path | None) -> Path:
    """The user's file of vectors, or else the default one."""
    file = stsframe.resource(NAME) / _FILE if path is None else Path(path).expanduser()
    if not file.is_file():
        raise stsframe.UserError(f"there is no file {file}; make it with `stsframe train-twe`")
    return file
