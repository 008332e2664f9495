"""Telling the user of the default model, once, that their texts are not in English."""

import logging
import re
from collections import Counter
from collections.abc import Sequence

from stsframe.text.languages import identify

log = logging.getLogger(__name__)

_SAMPLE, _FEWEST, _MOST = 40, 4, 200  # texts: from one batch; to judge by; to look at in all
_MUCH, _PLAINLY = 1 / 3, 0.5
# Loading the identifier takes longer than scoring most files, so English must not get that far.
_HINT = re.compile(
    r"[^\W\x00-\x7f]|\b(?:der|die|das|und|ist|nicht|ich|eine?|mit|het|een|van|niet|ik|l[ae]s?|el|il"
    r"|de[ls]?|un[aeo]?|est?|que|che|di|per|por|uma?|se|nie|jest|och|ikke|og|er|ja|ve|bir|yang|dan)\b"
)
# Names and addresses are in no language. Prose has two words without capitals, and one is longer
# than a name's "van" or "de".
_SMALL = r"[^\W\dA-ZÀ-ÞЀ-Я]"
_PROSE = re.compile(rf"^(?=.*\b{_SMALL}{{4}})(?:.*?\b{_SMALL}+\b){{2}}|[^\W\x00-\u052f]{{4}}", re.S)


class LanguageAdvice:
    """Looks at samples of the first batches that a model is given."""

    def __init__(self) -> None:
        self._texts: dict[str, None] = {}
        self._done = False

    def notice(self, *sides: Sequence[str]) -> None:
        if self._done:
            return
        known = len(self._texts)
        for side in sides:
            step = max(1, len(side) * len(sides) // _SAMPLE)
            self._texts |= dict.fromkeys(side[k][:300] for k in range(0, len(side), step))
        if len(self._texts) == known:
            return
        texts = [text for text in self._texts if text.strip()]
        self._done, enough = len(texts) >= _MOST, _MUCH * len(texts)
        if len(texts) < _FEWEST:
            return
        prose = [text for text in texts if _PROSE.search(text)]
        if len(prose) < enough or sum(bool(_HINT.search(text)) for text in prose) < enough / 2:
            return
        found = Counter(
            language.name
            for language, chance in map(identify, prose)
            if chance > _PLAINLY and not language.english
        )
        self._done |= len(texts) >= _SAMPLE
        if found.total() >= enough:
            self._done = True
            log.warning(
                "much of this text seems to be in %s, and the default model is for English; "
                "try --model multilingual",
                found.most_common(1)[0][0].title(),
            )
