"""How alike two texts are in meaning, and why. The names in `__all__` are the public API.

Each is imported on first use, as `__init__.pyi` lists them, so that a command starts quickly.
"""

import lazy_loader

from stsframe.runtime.version import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
