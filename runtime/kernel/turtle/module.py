"""The names that `import turtle` gives."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from inspect import signature
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

from .errors import Terminator, TurtleGraphicsError
from .screen import Screen, TurtleScreen
from .shapes import Shape
from .turtles import RawTurtle, Turtle
from .vector import Vec2D

if TYPE_CHECKING:
    from ..execution.environment import Environment


def default_turtle() -> Turtle:
    screen = Screen()
    screen._settle()
    screen._default_turtle = screen._default_turtle or Turtle()
    return screen._default_turtle  # type: ignore[no-any-return]


def as_function(name: str, method: Callable[..., Any], owner: Callable[[], object]) -> Callable[..., Any]:
    @wraps(method)
    def function(*arguments: Any, **named: Any) -> Any:
        return method(owner(), *arguments, **named)

    whole = signature(method)
    parameters = [each.replace(annotation=each.empty) for each in whole.parameters.values()]
    vars(function)["__signature__"] = whole.replace(parameters=parameters[1:], return_annotation=whole.empty)
    function.__name__ = function.__qualname__ = name
    function.__module__ = "turtle"
    return function


def functions(kind: type, owner: Callable[[], object]) -> dict[str, Any]:
    methods = {name: getattr(kind, name) for name in dir(kind) if not name.startswith("_")}
    # So that an error about arguments names no class that a learner has never heard of.
    for method in methods.values():
        if isinstance(method, FunctionType):
            inner = getattr(method, "__wrapped__", method)
            inner.__qualname__ = f"{kind.__name__}.{method.__name__}"
    return {name: as_function(name, each, owner) for name, each in methods.items() if callable(each)}


def adapt(module: ModuleType, environment: Environment) -> None:
    TurtleScreen._current = TurtleScreen(environment)
    classes = (RawTurtle, Screen, Shape, Terminator, Turtle, TurtleScreen, Vec2D)
    # Where both have a method, such as `clear`, the function is the turtle's.
    names = functions(TurtleScreen, Screen) | functions(Turtle, default_turtle)
    names |= {each.__name__: each for each in classes} | {"Pen": Turtle, "RawPen": RawTurtle}
    vars(module).update(names | {"__all__": sorted(names), "TurtleGraphicsError": TurtleGraphicsError})
