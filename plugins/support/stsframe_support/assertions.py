"""What a sentence of an answer asserts, less its citations, civilities and admissions of doubt."""

import re

_MATERIAL = (
    r"(?:source|doc(?:ument(?:ation)?)?|passage|context|text|article|excerpt|snippet|material"
    r"|information|knowledge base|search result)s?"
)
_GIVEN = r"(?:provided|given|available|retrieved|supplied|above|attached|you (?:provided|shared))"
_THE_MATERIAL = rf"(?:the|this|these|that|those|my|your) (?:{_GIVEN} )?{_MATERIAL}(?: {_GIVEN})?"
_NOT = r"(?:n['’]t|\bnot|cannot|\bunable|\bno|\bnothing|\bnever|\bunsure|\binsufficient)\b"
_TELL = (
    r"(?:know|sure|certain|aware|say|said|tell|told|mention|specif|stat(?:e|ing)|answer|find|found"
    r"|see|determin|confirm|verif|locat|indicat|discuss|address|describ|explain|information|detail"
    r"|idea|reference|clear|help|comment)"
)
_FRAMES = re.compile(
    rf"""\s?(?:\[\^?\d\d?(?:[,–-]\s?\d\d?)*\]|[(\[]{_MATERIAL}[: ]*\d+[)\]])
      | \s?\(sources?:[^()]{{1,80}}\)
      | ^(?:(?:yes|no|sure|however|also|additionally|unfortunately|sorry|in\s(?:short|summary)
          |i(?:\sam|['’]m)\s(?:sorry|afraid)|i\sapologi[sz]e)(?:,\sbut|[,:!]|\sbut)\s)+""",
    re.IGNORECASE | re.VERBOSE,
)
_SAYS = re.compile(
    rf"^(?:(?:according to|based on|as per|per|from|as (?:stated|mentioned) in) {_THE_MATERIAL},"
    rf"|{_THE_MATERIAL} (?:says?|states?|mentions?|indicates?|notes?|shows?)(?: that|:)) ",
    re.IGNORECASE,
)
# The speaker, or the material itself, does not know or tell.
_ABSTAINS = re.compile(
    rf"I\b.{{0,12}}?{_NOT}.{{0,32}}?\b{_TELL}.*|I(?: am|['’]m) (?:unsure|uncertain).*"
    rf"|we\b.{{0,8}}?{_NOT}.{{0,20}}?\b(?:know|find|information).*"
    rf"|(?:none of|nothing in) {_THE_MATERIAL} .*"
    rf"|{_THE_MATERIAL} (?:is silent|(?:do|does|did|has|have|gives?|contains?|makes?)? ?{_NOT}).*"
    rf"|.{{0,60}}{_NOT} (?:\w+ly )?(?:mention|specif|(?:say|state) (?:wh|how|if|anything)).*"
    rf"|.*{_NOT}.{{0,200}}\b(?:in|from|by|within) {_THE_MATERIAL}\W*"
    rf"|(?:there(?: is|['’]s| was) ?)?{_NOT} (?:enough |any )?(?:information|mention).*"
    rf"|(?:it|this|that)(?: is|['’]s) ?(?:{_NOT} (?:clear|stated|known)|unclear).*",
    re.IGNORECASE,
)
_CIVIL = re.compile(
    r"\W*|(?:yes|no|sure|certainly|absolutely|of course|hi|hello|sorry|(?:good|great) question)\W*"
    r"|here(?: is| are|['’]s) .*:|.*\b(?:the following|as follows|these steps):"
    r"|(?:(?:please )?let me know|(?:I )?hope (?:this|that) helps|feel free to|thanks for"
    r"|thank you|(?:I['’]m |I['’]d be )?(?:happy|glad) to help)\D*",
    re.IGNORECASE,
)
# A question that takes something for granted.
_GRANTED = re.compile(
    r"(?:(?:did|do|have|are|were|is|was)(?:n['’]t)? (?:you|it) (?:\w+ )?"
    r"(?:know|knew|heard|aware|reali[sz]ed?|noticed?|remember|true|\w+(?= that ))(?: that|,|:)?"
    r"|.*\b(?:now that|given that|since|because)) (?P<embedded>.{8,})\?"
    r"|(?P<tagged>.+), (?:right|correct|okay|you know"
    r"|\w+(?:n['’]t)? (?:it|you|they|we|s?he))\?",
    re.IGNORECASE,
)
_PARTICULAR = re.compile(r"\d|[$€£¥]|(?<=[a-z,] )(?!I\b)[A-Z]")
_CLAUSES = re.compile(r";\s|,?\s(?:but|although|though|however,?)\s|,\s(?:and|so)\s", re.IGNORECASE)


def asserted(sentence: str, alone: bool = False) -> str:
    """Nothing, if the sentence cannot be false. A yes or no that stands `alone` can."""
    if alone and re.fullmatch(r"\W*(?:yes|no)?\W*", sentence, re.IGNORECASE):
        return sentence
    text = _FRAMES.sub("", _SAYS.sub("", _FRAMES.sub("", sentence))).strip()
    if text.endswith("?"):
        if granted := _GRANTED.fullmatch(text):
            return f"{granted['embedded'] or granted['tagged']}."
        return text if _PARTICULAR.search(text) else ""
    clauses = _CLAUSES.split(text)
    kept = [one for one in clauses if not (_ABSTAINS.fullmatch(one) or _CIVIL.fullmatch(one))]
    return text if kept == clauses else ", ".join(kept)
