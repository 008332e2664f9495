import random

import numpy as np
import pytest

import stsframe
from stsframe_aligner.dependencies import collapsed, equivalent


@pytest.fixture(scope="module")
def paraphrases(tmp_path_factory):
    path = tmp_path_factory.mktemp("ppdb") / "pairs.tsv"
    path.write_bytes(b"bought\tpurchased\r\nlarge\tbig\r\n10\t100\r\nthe\tcar\r\nchild\tkid\r\n")
    return {"name": "ppdb", "path": str(path)}


@pytest.fixture(scope="module")
def align(paraphrases):
    def links(a, b, **settings):
        spec = {"name": "sultan", "word_sim": paraphrases, **settings}
        aligner = stsframe.build("aligner", spec)
        pairs = stsframe.Pairs([a], [b], pretokenized=True)
        return pairs.links(aligner)[0]

    return links


@pytest.mark.parametrize(
    "a, b, expected",
    [
        ("Stop it !", "He left .", (2, 2, 1, "final punctuation")),
        ("the cat and the dog", "see the dog", (3, 1, 1, "same word")),
        ("a well-known actor", "actors who are well known", (1, 3, 1, "hyphenated")),
        ("a well-known actor", "actors who are well known", (1, 4, 1, "hyphenated")),
        ("a well-known actor", "actors who are well known", (2, 0, 1, "same stem")),
        ("The U.N. met", "Members of the United Nations met", (1, 4, 1, "acronym")),
        ("Barack Obama spoke", "Then Obama spoke loudly", (1, 1, 1, "same word")),
        ("Barack Obama spoke", "We heard Obama", (0, 2, 1, "same name")),
        ("She bought a car", "A car was purchased", (1, 3, 0.9, "paraphrase")),
        ("The children ran", "Some kids walked", (1, 1, 0.9, "paraphrase")),
        ("a Paris-based firm", "shops in Paris", (1, 2, 1, "hyphenated")),
        ("He slept in a bed", "She lay in an old bed", (2, 2, 1, "same word")),
        ("It cost 1,500", "They paid 1500 then", (2, 2, 1, "same word")),
    ],
)
def test_each_stage_links_what_it_should(align, a, b, expected):
    assert expected in align(a, b)
    assert (expected[1], expected[0], *expected[2:]) in align(b, a)


@pytest.mark.parametrize(
    "a, b",
    [("10 cats", "100 dogs"), ("1.5 cats", "15 dogs"), ("the end", "car"), ("go to bed", "I to")],
)
def test_what_is_never_linked(align, a, b):
    assert align(a, b) == []


def test_dependencies_choose_between_repeated_words(align):
    links = align("A man bought bread and a man sold fish", "Fish was sold by one tall man")
    assert {link[:2] for link in links} >= {(6, 6), (7, 2), (8, 0)}


def test_strict_wants_context_for_a_paraphrase(align):
    assert align("big", "large") == [(0, 0, 0.9, "paraphrase")]
    assert align("big", "large", strict=True) == []
    assert len(align("big dog", "large dog", strict=True)) == 2


def test_any_word_sim_will_do(align):
    links = align("The colour faded", "A color faded", word_sim="tversky", threshold=0.4)
    assert (1, 1) in {link[:2] for link in links if link.weight < 1}


def test_prepositions_agents_and_copulas_are_collapsed():
    words = ["it", "is", "red", "in", "places"]
    deps = ["nsubj", "ROOT", "acomp", "prep", "pobj"]
    edges = set(collapsed([1, 1, 1, 1, 3], deps, ["be" if w == "is" else w for w in words], words))
    assert edges == {(1, 0, "nsubj"), (2, 1, "cop"), (2, 0, "nsubj"), (1, 4, "prep_in")}
    assert equivalent("agent", "nsubj", False) and not equivalent("dobj", "nsubj", False)
    assert equivalent("rcmod", "dobj", True) and not equivalent("dobj", "dobj", True)


def test_long_texts_are_aligned_passage_by_passage(align):
    chance = random.Random(0)
    sentences = [
        " ".join(f"w{chance.randrange(5000)}" for _ in range(34)) + " ." for _ in range(12)
    ]
    a, b = " ".join(sentences), " ".join(reversed(sentences))
    assert {link[:2] for link in align(a, b)} == {
        (i, 35 * (11 - i // 35) + i % 35) for i in range(420)
    }
    same = " ".join(["the"] * 350)
    assert [link[:2] for link in align(same, same)] == [(i, i) for i in range(350)]


@pytest.mark.parametrize("graded, share", [(False, 4 / 5), (True, 3.8 / 5)])
def test_similarity_is_the_aligned_share_of_content_words(paraphrases, graded, share):
    spec = {"name": "alignment_similarity", "graded": graded}
    extractor = stsframe.build("features", spec, word_sim=paraphrases)
    pairs = stsframe.Pairs(
        ["He bought a car.", "it is", "", "a"], ["She purchased the red car.", "it is", "", ""]
    )
    assert np.allclose(extractor.extract(pairs)[:, 0], [share, 1, 1, 0])


def test_a_damaged_list_names_its_line(tmp_path):
    (tmp_path / "list").write_text("a\tb\nlonely\n")
    with pytest.raises(stsframe.UserError, match="line 2"):
        stsframe.build("word_sim", {"name": "ppdb", "path": str(tmp_path / "list")}).prepare()


def test_spanish_is_refused():
    with pytest.raises(stsframe.UserError, match="English only"):
        stsframe.build("aligner", "sultan", language="spanish")


def test_f1_on_part_of_the_development_data(data):
    aligner = stsframe.build("aligner", "sultan")
    assert aligner.word_sim("liquor", "Alcohol") == aligner.word_sim("alcohol", "liquor") == 0.9
    gold = stsframe.dataset("align/msr.dev").take(range(200))
    found = stsframe.Pairs(gold.texts_a, gold.texts_b, pretokenized=True).links(aligner)
    right = sum(
        link[:2] in sure for links, sure in zip(found, gold.links, strict=True) for link in links
    )
    assert 2 * right / sum(map(len, [*found, *gold.links])) > 0.88
