"""The errors that a user is shown as one line, and the wording that they share."""

import difflib
from collections.abc import Iterable
from weakref import WeakKeyDictionary

DESCRIPTIONS: WeakKeyDictionary[type, str] = WeakKeyDictionary()
"""How messages name each class of component. The registry fills it."""


class UserError(ValueError):
    """A mistake that the user can mend. The command line prints it and exits with code 2."""


class PluginError(UserError):
    """A plugin broke its contract. The message names the plugin."""


def describe(component: object) -> str:
    """A component as a message names it."""
    return DESCRIPTIONS.get(type(component)) or f"the component {type(component).__qualname__}"


def broken(component: object, fault: str) -> PluginError:
    return PluginError(f"{describe(component)} {fault}")


def unknown(what: str, name: object, choices: Iterable[str]) -> UserError:
    """The error for a name that is not on offer, with the nearest name and all the choices."""
    names = sorted(set(choices))
    nearest = difflib.get_close_matches(str(name), names, n=1)
    hint = f" (did you mean '{nearest[0]}'?)" if nearest else ""
    offer = f"choose from: {', '.join(names)}" if names else "there are none"
    return UserError(f"unknown {what} '{name}'{hint}; {offer}")
