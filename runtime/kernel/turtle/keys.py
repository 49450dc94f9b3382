"""Tk's names for keys, and the browser's."""

import re

from .errors import TurtleGraphicsError, suggestion

PUNCTUATION = """space exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright
    asterisk plus comma minus period slash colon semicolon less equal greater question at bracketleft
    backslash bracketright asciicircum underscore grave braceleft bar braceright asciitilde"""
KEYS = {
    **dict(zip(PUNCTUATION.split(), " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", strict=True)),
    **{name: f"Arrow{name}" for name in ("Up", "Down", "Left", "Right")},
    **{name: name for name in ("Escape", "Tab", "Delete", "Insert", "Home", "End", "Pause")},
    **{f"F{number}": f"F{number}" for number in range(1, 13)},
    **{f"{name}_{side}": name for name in ("Shift", "Control", "Alt") for side in "LR"},
    **{f"KP_{digit}": str(digit) for digit in range(10)},
    "Return": "Enter",
    "KP_Enter": "Enter",
    "KP_Add": "+",
    "KP_Subtract": "-",
    "BackSpace": "Backspace",
    "Caps_Lock": "CapsLock",
    "Prior": "PageUp",
    "Next": "PageDown",
}
#: Stands for every key that has no handler of its own.
ANY_KEY = ""


def browser_key(name: object) -> str:
    """What `KeyboardEvent.key` is for that key."""
    if name is None:
        return ANY_KEY
    name = str(name)
    if re.fullmatch(".", name):
        return name
    if name not in KEYS:
        advice = " Did you mean 'Return'?" if name.lower() == "enter" else suggestion(name, list(KEYS))
        raise TurtleGraphicsError(f"There is no key named {name!r}.{advice}")
    return KEYS[name]
