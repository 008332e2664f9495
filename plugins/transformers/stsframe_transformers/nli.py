"""Features from reading both texts together, with a model trained on natural language inference."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_transformers import windows
from stsframe_transformers.checkpoints import Checkpoint

log = logging.getLogger(__name__)

LABELS = ("ENTAILMENT", "NEUTRAL", "CONTRADICTION")
_BATCH_TOKENS = 2048  # with padding; bounds the memory of one pass


@dataclass
class Nli(Checkpoint):
    """Entailment, neutrality and contradiction in both directions, from an NLI cross-encoder.

    `model`, `revision` and `device` are as for `bi_encoder`. `units` of the network's last hidden
    layer are columns too (zero past its width), so that the learner can read more from it than
    three classes. `directional` adds columns that tell the first text from the second, for
    learning entailment. A pair that is too long is read in parallel windows, which are averaged.
    `bfloat16` computes in 16 bits on a CPU that has instructions for that, over twice as fast.
    """

    model: str = "cross-encoder/nli-deberta-v3-xsmall"
    units: int = 0
    directional: bool = False
    bfloat16: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.units <= 8192:
            raise ValueError("units must be from 0 to 8192")
        # A symmetric model asks for labels on the pairs just scored, some with their sides swapped.
        self._last_labels: dict[tuple[str, str], int] = {}

    def prepare(self) -> None:
        self._label_order()

    def columns(self) -> list[stsframe.Column]:
        about = [
            ("entailment", "one text following from the other", 1),
            ("neutral", "one text leaving the other open", -1),
            ("contradiction", "the texts contradicting each other", -1),
        ]
        found = [
            stsframe.Column(f"{label}_{end}{form}", meaning, direction if not form else 0)
            for form in ("", "_log")
            for end in ("low", "high")
            for label, meaning, direction in about
        ]
        reading = "the inference model's reading of the pair"
        found += [stsframe.Column(f"unit_{unit}", reading) for unit in range(self.units)]
        if self.directional:
            found += [
                stsframe.Column(f"{label}_{way}{form}", meaning)
                for form in ("", "_log")
                for way in ("ab", "ba")
                for label, meaning, _ in about
            ]
        return found

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        if not len(pairs):
            return np.empty((0, len(self.columns())))
        forth, back = self._both_ways(pairs)
        ways = np.stack([forth[:, :3], back[:, :3]])
        ends = np.hstack([ways.min(0), ways.max(0)])
        units = np.zeros((len(pairs), self.units))
        hidden = (forth + back)[:, 3 : 3 + self.units] / 2
        units[:, : hidden.shape[1]] = hidden
        blocks = [np.exp(ends), ends, units]
        if self.directional:
            blocks += [np.exp(np.hstack(list(ways))), np.hstack(list(ways))]
        return np.hstack(blocks)

    def labels(self, pairs: stsframe.Pairs) -> list[str]:
        """What the first text says of the second."""
        if not all(pair in self._last_labels for pair in pairs):
            self._read(list(dict.fromkeys(pairs)))
        return [LABELS[self._last_labels[pair]] for pair in pairs]

    def entailment(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        """The chance that each second text follows from the first."""
        return self._chances(pairs)[:, 0]

    def contradiction(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        return self._chances(pairs)[:, 2]

    def _chances(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        if not len(pairs):
            return np.empty((0, len(LABELS)))
        return pairs.memo((Nli, repr(self)), lambda: np.exp(self._read(list(pairs))[:, :3]))

    def _both_ways(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        def read() -> NDArray[np.float64]:
            ordered = [*pairs, *((b, a) for a, b in pairs)]
            places = {pair: place for place, pair in enumerate(dict.fromkeys(ordered))}
            outputs = self._read(list(places))[[places[pair] for pair in ordered]]
            return outputs.reshape(2, len(pairs), -1)

        return pairs.memo(("nli", self.model, self.revision, self.device, self.bfloat16), read)

    def _read(self, ordered: list[tuple[str, str]]) -> NDArray[np.float64]:
        """For each pair, the log probabilities of `LABELS`, then the last hidden layer."""
        network = self._open("CrossEncoder")
        tokenizer = network.tokenizer
        longest = min(tokenizer.model_max_length, network.config.max_position_embeddings)
        limit = longest - tokenizer.num_special_tokens_to_add(pair=True)
        texts = list({text: None for pair in ordered for text in pair})
        starts = dict(zip(texts, windows.token_starts(tokenizer, texts), strict=True))
        counts = [windows.count(len(starts[a]) + len(starts[b]), limit) for a, b in ordered]
        if long := sum(count > 1 for count in counts):
            log.info("%d readings of a pair are over %d tokens, and go by windows", long, limit)
        pieces = [
            piece
            for (a, b), count in zip(ordered, counts, strict=True)
            for piece in zip(*(windows.cut(t, starts[t], count) for t in (a, b)), strict=True)
        ]
        sums = np.add.reduceat(self._forward(pieces), np.cumsum([0, *counts[:-1]]))
        self._last_labels = dict(zip(ordered, sums[:, :3].argmax(1).tolist(), strict=True))
        return np.asarray(sums / np.array(counts)[:, None])

    def _forward(self, ordered: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        import torch

        network = self._open("CrossEncoder")
        model, tokenizer, order = network.model, network.tokenizer, self._label_order()
        encoded = tokenizer([a for a, _ in ordered], [b for _, b in ordered], truncation=False)
        head = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear)][-1]
        hidden: list[Any] = []
        hook = head.register_forward_pre_hook(lambda _, inputs: hidden.append(inputs[0]))
        outputs = np.empty((len(ordered), 3 + head.in_features))
        lengths = np.array([len(ids) for ids in encoded["input_ids"]])
        # Older releases of torch cannot tell, and without the instructions 16 bits are slower.
        capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
        native = capabilities.get("avx512_bf16", False)
        halved = torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16 and native)
        try:
            for rows in stsframe.progress(_batches(lengths), "reading pairs", unit="batch"):
                batch = tokenizer.pad(
                    {key: [values[row] for row in rows] for key, values in encoded.items()},
                    return_tensors="pt",
                )
                with torch.inference_mode(), halved:
                    logits = model(**batch.to(model.device)).logits[:, order].float()
                    both = torch.cat([logits.log_softmax(1), hidden.pop().float()], 1)
                outputs[rows] = both.cpu().numpy()
        finally:
            hook.remove()
        return outputs

    def _label_order(self) -> list[int]:
        names = self._open("CrossEncoder").config.id2label
        numbers = {str(name).upper(): int(number) for number, name in names.items()}
        if set(numbers) != set(LABELS):
            raise stsframe.UserError(
                f"{self.model} is not an NLI model: its labels are {', '.join(numbers)}, "
                f"not {', '.join(LABELS)}"
            )
        return [numbers[label] for label in LABELS]


def _batches(lengths: NDArray[Any]) -> list[list[int]]:
    """Rows of like length together, so that little is padding."""
    batches: list[list[int]] = []
    for row in np.argsort(-lengths, kind="stable").tolist():
        if not batches or (len(batches[-1]) + 1) * lengths[batches[-1][0]] > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(row)
    return batches
