"""Fails if a package in this environment has a licence that does not suit an MIT product."""

import re
import sys
from importlib import metadata

# The MPL binds only changes to a library's own files.
ALLOWED = re.compile(
    r"\b(MIT|0?BSD|Apache|ISCL?|PSF|Python Software|CNRI|Zlib|CC0|Unlicense|MPL|Mozilla|Unicode)\b"
    r"|Permission is hereby granted, free of charge|Redistribution and use in source and binary",
    re.IGNORECASE,
)
COPYLEFT = re.compile(r"\b[AL]?GPL|General Public|SSPL|EUPL|Non-?Commercial", re.IGNORECASE)


def stated(package: metadata.Distribution) -> str:
    """The most exact statement that a package has."""
    about = package.metadata
    classifiers = [line for line in about.get_all("Classifier", []) if line.startswith("License")]
    files = [file for file in package.files or () if file.name.upper().startswith("LICEN")]
    return (
        about.get("License-Expression")
        or " AND ".join(classifiers)
        or about.get("License")
        or "".join(file.read_text("utf-8") for file in files[:1])
    )[:400]


def suits(licence: str) -> bool:
    return any(ALLOWED.search(one) and not COPYLEFT.search(one) for one in licence.split(" OR "))


if __name__ == "__main__":
    found = {package.name: stated(package) for package in metadata.distributions()}
    if refused := {name: licence for name, licence in found.items() if not suits(licence)}:
        sys.exit(
            "\n".join(f"{name}: {licence or 'none stated'}" for name, licence in refused.items())
        )
    print(f"The licences of all {len(found)} packages suit")
