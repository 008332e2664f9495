"""WordNet path similarity, gloss expansion, and antonym and hypernym features."""

import stsframe
from stsframe_wordnet.resource import RESOURCE


@stsframe.hookimpl
def stsframe_resources() -> dict[str, stsframe.Resource]:
    return {"wordnet": RESOURCE}
