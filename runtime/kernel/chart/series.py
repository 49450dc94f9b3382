"""The two things that every kind's module needs: the series that it reads, and the form of its own entry."""

from collections.abc import Callable, Mapping

from ..host import Json
from .axes import Axes
from .values import Reader


class Series:
    """One series of a chart, on its way from the learner's dict to the page.

    `given` is a copy of the learner's dict, in which readers replace generators and arrays by lists, for an
    exercise's check to read. `spec` is what the page gets. `where` is how messages name it: `series[0]`.
    """

    def __init__(self, kind: "Kind", given: Json, spec: Json, where: str) -> None:
        self.kind = kind
        self.given = given
        self.spec = spec
        self.where = where

    def path(self, key: str) -> str:
        """How messages name one of its keys: `series[0]['points']`."""
        return f"{self.where}[{key!r}]"


class Kind:
    """All that the kernel knows about one value of a series' 'kind'. `kinds/` has a module for each.

    - `read` checks a series' data, and returns it as columns for the spec.
    - `data` lists the keys that hold that data. The first is required.
    - `options` has a reader for each further key. Their values go into the spec before `read` is called.
    - `aliases` are other libraries' names for the kind, which get a "Did you mean".
    - `adds_categories` makes it be read first, so that other kinds can use the categories that it names.
    - `finish` is given the specs of all the chart's series of this kind, once every series has been read.
    """

    def __init__(
        self,
        read: Callable[[Series, Axes], Json],
        data: tuple[str, ...],
        options: Mapping[str, Reader],
        *,
        aliases: tuple[str, ...] = (),
        adds_categories: bool = False,
        finish: Callable[[list[Json], Axes], None] | None = None,
    ) -> None:
        self.read = read
        self.data = data
        self.options = options
        self.aliases = aliases
        self.adds_categories = adds_categories
        self.finish = finish
        self.keys = (*data, *options)
