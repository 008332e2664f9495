"""The parts of a parsed text that the matcher compares."""

from typing import NamedTuple

import stsframe

CONSTITUENTS = ("subject", "predicate", "object", "complement")
ENTITIES = ("time", "location", "person")

_ROLES = {
    "subject": ("nsubj", "nsubjpass", "csubj", "csubjpass"),
    "object": ("dobj", "dative"),
    "complement": ("attr", "acomp", "oprd", "xcomp", "ccomp"),
}
_KINDS = {"time": ("DATE", "TIME"), "location": ("GPE", "LOC", "FAC"), "person": ("PERSON",)}
_ROLE = {relation: role for role, relations in _ROLES.items() for relation in relations}
_KIND = {label: kind for kind, labels in _KINDS.items() for label in labels}
_KEYWORDS = ("NOUN", "PROPN", "VERB", "NUM")


class Part(NamedTuple):
    """The tokens that stand for a part, and all the words that it holds."""

    heads: set[int]
    words: set[int]


def parts(tokens: stsframe.Tokens, text: int) -> dict[str, Part]:
    """The constituents of each main clause, the entities by kind, and the keywords.

    Verbs joined to a sentence's root are predicates too, and a predicate's words include its
    particle and negation. A passive's agent is its subject, and its own subject is the object.
    """
    heads, deps, pos, stop, entities = (
        tokens.values(layer, text) for layer in ("head", "dep", "pos", "stop", "entity")
    )
    found = {name: Part(set(), set()) for name in (*CONSTITUENTS, *ENTITIES, "keywords")}
    children: list[list[int]] = [[] for _ in heads]
    for token, head in enumerate(heads):
        if head != token:
            children[head].append(token)

    def add(name: str, token: int, phrase: list[int]) -> None:
        found[name].heads.add(token)
        found[name].words.update([token, *phrase])

    def content(token: int) -> list[int]:
        below = [token]
        for word in below:
            below += children[word]
        return [w for w in below if pos[w] in _KEYWORDS or not (stop[w] or pos[w] == "PUNCT")]

    predicates = [token for token, head in enumerate(heads) if head == token]
    for verb in predicates:
        add("predicate", verb, [word for word in children[verb] if deps[word] in ("prt", "neg")])
        agents = [w for by in children[verb] if deps[by] == "agent" for w in children[by]]
        for word in agents:
            add("subject", word, content(word))
        for word in children[verb]:
            if deps[word] == "conj" and pos[word] in ("VERB", "AUX"):
                predicates.append(word)
            elif deps[word] in _ROLE:
                passive = agents and deps[word].endswith("pass")
                add("object" if passive else _ROLE[deps[word]], word, content(word))
    for token, entity in enumerate(entities):
        if entity[2:] in _KIND and (pos[token] not in ("DET", "ADP", "PART", "PUNCT", "CCONJ")):
            add(_KIND[entity[2:]], token, [])
        if pos[token] in _KEYWORDS:
            add("keywords", token, [])
    return found
