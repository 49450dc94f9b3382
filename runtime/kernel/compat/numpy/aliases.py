"""Makes NumPy's names for integer types mean what they do on a laptop, before NumPy itself uses them."""

from types import ModuleType


def install(aliases: ModuleType) -> None:
    attributes, strings = aliases.allTypes, aliases.sctypeDict
    attributes["int_"] = strings["int_"] = strings["int"] = attributes["int64"]
    attributes["uint"] = strings["uint"] = attributes["uint64"]
    # Data that is 32-bit on a laptop too is C's `int`, which wraps as it does there.
    strings["int32"] = attributes["intc"]
