"""How alike two texts are in meaning, and why. The names in `__all__` are the public API.

Each is imported on first use, as `__init__.pyi` lists them, so that a command starts quickly.
"""

import os

import lazy_loader

from stsframe.runtime.version import __version__ as __version__

# These libraries report on their use unless told otherwise, and read the switch when imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_XET_TELEMETRY_ENABLED", "0")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
