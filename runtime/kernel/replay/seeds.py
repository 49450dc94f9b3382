"""Makes all randomness in a cell follow from its journal's seed.

A rewound interpreter would repeat its random numbers, so each cell seeds the libraries' generators anew.
"""

import os
import random
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

from ..internals.cpython import wrap_urandom
from ..patching import wrap
from .journal import Journal


class SharedGenerator:
    """A generator that belongs to a library. Once the learner has chosen its seed, it is left alone."""

    def __init__(self, seed: Callable[[int], None], state: Callable[[], object]) -> None:
        self.seed = seed
        self.state = state
        self.chosen = False
        self.journal: Journal | None = None
        self.seeded_state: object = None

    def begin(self, journal: Journal) -> None:
        if not self.chosen:
            self.seed(int(journal.seed, 16))
            self.journal, self.seeded_state = journal, self.state()

    def end(self) -> None:
        if self.journal and self.state() != self.seeded_state:
            self.journal.seed_used = True
        self.journal = None

    def choose(self, original: Callable[..., None], *arguments: Any, **named: Any) -> None:
        self.end()
        original(*arguments, **named)
        self.chosen = any(value is not None for value in (*arguments, *named.values()))


class Seeds:
    def __init__(self) -> None:
        self.generators: list[SharedGenerator] = []
        #: Those that libraries made for themselves as they were imported, by id.
        self.private: dict[int, SharedGenerator] = {}
        wrap_urandom(urandom)
        real_seed = random.Random.seed

        @wraps(real_seed)
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if private := self.private.get(id(generator)):
                private.choose(lambda *_: None, a)
            real_seed(generator, int.from_bytes(os.urandom(16)) if a is None else a, version)
            if a is None and not private and Journal.current and Journal.current.in_library:
                offset = len(self.private) + 1
                private = SharedGenerator(lambda n: real_seed(generator, n + offset), generator.getstate)
                self.private[id(generator)] = private
                self.add(private)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        shared = random.seed.__self__  # type: ignore[attr-defined]
        random.seed = shared.seed
        self.watch(random, SharedGenerator(shared.seed, shared.getstate), "seed", "setstate")

    def adopt_numpy(self, module: ModuleType) -> None:
        seed, get_state = module.seed, module.get_state

        def state() -> object:
            _, key, *position = get_state()
            return key.tobytes(), position

        self.watch(module, SharedGenerator(lambda number: seed(number % 2**32), state), "seed", "set_state")

    def watch(self, module: ModuleType, generator: SharedGenerator, *setters: str) -> None:
        for name in setters:
            wrap(module, name, generator.choose)
        self.add(generator)

    def add(self, generator: SharedGenerator) -> None:
        self.generators.append(generator)
        if Journal.current:
            generator.begin(Journal.current)

    def begin(self, journal: Journal) -> None:
        for generator in self.generators:
            generator.begin(journal)

    def end(self) -> None:
        for generator in self.generators:
            generator.end()


def urandom(original: Callable[[int], bytes], size: int, /) -> bytes:
    journal = Journal.current
    return original(size) if journal is None or size <= 0 else journal.entropy(size)
