"""Words in languages without spaces, texts that are each in their own, and the advice."""

import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe.text.languages import LANGUAGES

GERMAN = [
    "Das Paket wurde am Montag nicht geliefert",
    "Ich habe mein Passwort vergessen und kann mich nicht anmelden",
    "Der Drucker im zweiten Stock ist kaputt",
    "Bitte schicken Sie mir die Rechnung für die Bestellung",
]


def words(text, language):
    tokenizer = stsframe.build("tokenizer", {"name": "words", "language": language})
    return [token.form for token in stsframe.Pairs([text], [text]).tokens(tokenizer)[0]]


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("chinese", "我们明天去图书馆看书", "明天"),
        ("zh", "他住在北京", "北京"),
        ("japanese", "私は毎日電車で学校に行きます", "電車"),
        ("thai", "ฉันชอบกินข้าวที่โรงเรียน", "ชอบ"),
        ("korean", "나는 학교에 간다", "간다"),
    ],
)
def test_words_are_found_without_spaces(language, text, word):
    assert word in words(text, language)
    assert word in words(text, "any")


@given(st.lists(st.sampled_from(["ฉั", *"我们明天不去三十私は電車นชอบ 학교a1.,😀\U00020000"])))
def test_segmenting_loses_no_character(letters):
    text = "".join(letters)
    assert "".join(words(text, "any")) == "".join(text.split())


@pytest.mark.parametrize("language", [one.name for one in LANGUAGES])
def test_every_listed_language_is_accepted(language):
    assert words("Lima 12", language) == ["Lima", "12"]


@pytest.mark.parametrize(
    ("language", "a", "b", "kinds"),
    [
        ("german", "Der Mann kauft ein Brot", "Der Mann kauft ein Auto", []),
        ("any", "Der Mann kauft heute ein Brot", "Der Mann kauft heute ein Auto", []),
        ("any", "Das Paket wurde geliefert", "Das Paket wurde nicht geliefert", ["negation"]),
        ("chinese", "我今天去学校", "我今天不去学校", ["negation"]),
        ("any", "我买了3个苹果", "我买了5个苹果", ["number"]),
    ],
)
def test_conflicts_in_other_languages(language, a, b, kinds):
    model = stsframe.Model.from_run("fast", [f"language={language}"])
    model.fit([a, "a cat", "a dog"], [b, "a cat", "tax law"], [0.5, 1, 0])
    assert model.predict([a], [b]).conflicts[0].split() == kinds


def test_train_takes_chinese(run, sheet):
    things = ["苹果", "电脑", "汽车", "学校", "医院", "手机", "电影", "音乐", "咖啡", "报纸"]
    rows = [[f"我喜欢{one}", f"我很喜欢这个{one}", 5] for one in things]
    rows += [[f"我喜欢{one}", f"他在找{things[n - 1]}", 1] for n, one in enumerate(things)]
    file = sheet([["a", "b", "y"], *rows])
    run("train", file, "--target", "y", "--folds", 2, "--set", "language=chinese", "-o", "zh")
    near, far = stsframe.load("zh").score(["我喜欢足球"] * 2, ["我很喜欢足球", "他在找钥匙"])
    assert near > far + 1


def test_the_default_model_names_multilingual_once(caplog):
    caplog.set_level(logging.WARNING)
    model = stsframe.load()
    for _ in range(2):
        model.score(GERMAN, GERMAN[::-1])
    assert caplog.text.count("--model multilingual") == 1
    assert "German" in caplog.text


@pytest.mark.parametrize(
    "texts",
    [
        stsframe.dataset("demo/train").texts_a,
        ["José Müller", "Zoë van der Berg", "Café de la Paix", "Søren Åberg", "El Corte Inglés"],
    ],
    ids=["english", "names"],
)
def test_english_and_names_get_no_advice(caplog, texts):
    stsframe.load().score(texts, texts[::-1])
    assert "multilingual" not in caplog.text
