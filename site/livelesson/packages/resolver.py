"""Chooses one wheel of each package for the whole site, as one Python serves lesson after lesson."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from livelesson.packages import numpy_patch, target
from livelesson.packages.lock import LOCK_NAME, Pin
from livelesson.packages.sources import Sources
from livelesson.packages.wheel import PackageError, Wheel

log = logging.getLogger("mkdocs.plugins.livelesson")

MOST_CHANGES = 50


@dataclass(frozen=True)
class Demand:
    """A requirement, and the page or wheel that makes it."""

    requirement: Requirement
    by: str

    @property
    def name(self) -> str:
        return canonicalize_name(self.requirement.name)


@dataclass
class Resolution:
    wheels: dict[str, Wheel] = field(default_factory=dict)
    needs: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    failures: dict[str, str] = field(default_factory=dict)

    def closure(self, names: Iterable[str]) -> list[str]:
        """These packages and all that they need."""
        found = list(dict.fromkeys(names))
        for name in found:
            found += sorted(self.needs[name].difference(found))
        return found


class Resolver:
    """Takes the locked wheel or else the newest, and chooses again when a later demand rules that out."""

    def __init__(self, sources: Sources, pins: dict[str, Pin]) -> None:
        self.sources = sources
        self.pins = pins
        self.demands: dict[str, list[Demand]] = defaultdict(list)
        self.chosen: dict[str, Wheel | PackageError] = {}

    def resolve(self, roots: list[Demand]) -> Resolution:
        for _ in range(MOST_CHANGES):
            if resolution := self.walk(roots):
                return resolution
        cause = (
            'No versions of these packages were found that agree. Name the ones you want, as in "name==1.0".'
        )
        return Resolution(failures={demand.name: cause for demand in roots})

    def walk(self, roots: list[Demand]) -> Resolution | None:
        """Follow every demand, or give None as soon as an earlier choice has to change."""
        resolution = Resolution()
        queue = list(roots)
        for demand in roots:
            self.note(demand)
        for demand in queue:
            name = demand.name
            self.note(demand)
            try:
                wheel = self.choice(name)
                if not self.allowed(name).contains(wheel.version, prereleases=True):
                    self.release(wheel)
                    return None
                needed = wheel.requirements(demand.requirement.extras)
            except PackageError as error:
                resolution.failures[name] = f"{error}{self.reasons(name)}"
                continue
            resolution.wheels[name] = wheel
            further = [Demand(each, f"{name} {wheel.version}") for each in needed]
            resolution.needs[name].update(each.name for each in further if each.name != name)
            queue += [each for each in further if each not in queue]
        return resolution

    def note(self, demand: Demand) -> None:
        if demand not in self.demands[demand.name]:
            self.demands[demand.name].append(demand)

    def release(self, wheel: Wheel) -> None:
        """Give up a choice, and the demands that only it made."""
        del self.chosen[wheel.name]
        for name, demands in self.demands.items():
            if name != wheel.name:
                demands[:] = [each for each in demands if each.by != f"{wheel.name} {wheel.version}"]

    def allowed(self, name: str) -> SpecifierSet:
        return SpecifierSet(",".join(str(each.requirement.specifier) for each in self.demands[name]))

    def choice(self, name: str) -> Wheel:
        if name not in self.chosen:
            try:
                self.chosen[name] = self.choose(name)
            except PackageError as error:
                self.chosen[name] = error
        chosen = self.chosen[name]
        if isinstance(chosen, PackageError):
            raise chosen
        return chosen

    def choose(self, name: str) -> Wheel:
        pin, allowed = self.pins.get(name), self.allowed(name)
        if name == "numpy":
            return self.tested_numpy(pin, allowed)
        if pin and target.suits(pin.file) and allowed.contains(parse_wheel_filename(pin.file)[1], True):
            return self.sources.pinned(pin)
        return self.sources.newest(name, allowed)

    def tested_numpy(self, pin: Pin | None, allowed: SpecifierSet) -> Wheel:
        """Any other wheel would keep its 32-bit integers, and give wrong numbers without a word."""
        version = numpy_patch.VERSION
        if not allowed.contains(version):
            raise PackageError(
                f"This release of livelesson runs only NumPy {version}, whose integers it makes 64-bit. "
                "Ask for numpy without a version, or for a release of each package that allows it."
            )
        if pin and pin != numpy_patch.TESTED:
            log.info("%s has %s. Using NumPy %s, which livelesson needs.", LOCK_NAME, pin.file, version)
        return self.sources.pinned(numpy_patch.TESTED)

    def reasons(self, name: str) -> str:
        asked = (f"{each.by} asks for {name}{each.requirement.specifier}" for each in self.demands[name])
        return f" ({'; '.join(asked)}.)"
