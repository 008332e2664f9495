"""Made-up product titles, with families of near neighbours and the rewrites that sellers make."""

import random
import string

KINDS = [
    *["kettle", "toaster", "blender", "monitor", "keyboard", "router", "printer", "scanner"],
    *["headphones/headset", "sofa/couch", "laptop/notebook", "fridge/refrigerator", "rug/carpet"],
    *["tv/television", "bike/bicycle", "phone/smartphone", "backpack/rucksack", "desk lamp"],
    *["power drill", "coffee maker/coffee machine", "vacuum cleaner/vacuum", "speaker/loudspeaker"],
    *["running shoes/trainers", "camera", "office chair/desk chair", "jacket/coat", "board game"],
]
TRAITS = [
    *["wireless/cordless", "compact/small", "professional/pro", "deluxe/dlx", "standard/std"],
    *["black/blk", "white/wht", "grey/gray", "red", "blue", "stainless steel/steel", "portable"],
    *["digital", "classic", "premium", "large/lg", "refurbished/refurb", "outdoor", "folding"],
]
PADDING = ["new", "sale", "free shipping", "retail box", "with warranty", "in stock", "1 pack"]
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "e", "o", "ix", "ur")]

Product = list[str]
"""A brand, a line, a model number or nothing, then traits and a kind, each with its other name."""


def products(count: int, rng: random.Random) -> list[Product]:
    """Distinct products. Those of a family differ only in a model number or a trait."""

    def name() -> str:
        return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))).title()

    brands = [name() for _ in range(5 + count // 40)]
    found: dict[tuple[str, ...], None] = {}
    while len(found) < count:
        brand, line, kind = rng.choice(brands), name(), rng.choice(KINDS)
        prefix = "".join(rng.choices(string.ascii_uppercase, k=2)) if rng.random() < 0.7 else ""
        traits = rng.sample(TRAITS, 4)
        for _ in range(rng.randint(1, 5)):
            number = prefix and f"{prefix}-{rng.randint(10, 99)}0"
            found[brand, line, number, traits[0], rng.choice(traits[1:]), kind] = None
    return [list(product) for product in found][:count]


def title(product: Product, rng: random.Random, noise: float = 0) -> str:
    """The maker's title, or a seller's, in which each kind of change has the chance `noise`."""
    parts = [part.split("/")[-(rng.random() < noise)] for part in product]
    if rng.random() < noise:
        parts[2] = parts[2].replace("-", rng.choice(["", " "]))
    if rng.random() < noise / 2:
        parts[rng.choice([0, 3])] = ""
    if rng.random() < noise / 2:
        place = rng.choice([1, 5])
        cut = rng.randrange(1, len(parts[place]))
        parts[place] = parts[place][:cut] + parts[place][cut + 1 :]
    if rng.random() < noise:
        parts.append(parts.pop(rng.randrange(5)))
    if rng.random() < noise:
        parts += rng.sample(PADDING, rng.randint(1, 2))
    if rng.random() < noise / 2:
        parts.insert(rng.choice([0, len(parts)]), str(rng.randrange(10**4, 10**7)))
    text = " ".join(filter(None, parts))
    return text.lower() if rng.random() < noise else text
