import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stsframe import Pairs, Token, Tokens, build

texts = st.lists(st.text("ab c", max_size=8), min_size=1, max_size=6)


def analysed(words):
    return [Token(start=i, end=i + 1, form=w, stop=w == "a") for i, w in enumerate(words)]


@given(texts, st.data())
def test_taking_texts_equals_packing_them(strings, data):
    lists = [analysed(text.split()) for text in strings]
    chosen = data.draw(st.lists(st.integers(0, len(lists) - 1)))
    taken = Tokens.from_lists(lists, ["stop"]).take(np.array(chosen, int))
    assert [taken[i] for i in range(len(taken))] == [lists[i] for i in chosen]
    assert set(taken.strings("form").values) == {t.form for i in chosen for t in lists[i]}


@given(texts, st.data())
def test_a_subset_of_pairs_sees_only_its_own_texts(a, data):
    b = data.draw(st.permutations(a))
    rows = data.draw(st.lists(st.integers(0, len(a) - 1), min_size=1))
    tokenizer = build("tokenizer", "words")
    subset = Pairs(a, b).take(np.array(rows))
    alone = Pairs([a[row] for row in rows], [b[row] for row in rows])
    assert subset.texts == alone.texts
    for i in range(len(alone.texts)):
        assert subset.tokens(tokenizer).values("form", i) == alone.tokens(tokenizer).values(
            "form", i
        )
