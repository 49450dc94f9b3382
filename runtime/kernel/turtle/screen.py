"""The one screen that all turtles draw on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from ..output.values import note
from .arguments import number
from .colors import paint_from
from .dialogs import ask_number, ask_text
from .errors import TurtleGraphicsError
from .handlers import SCREEN, Handler, Handlers
from .keys import browser_key
from .messages import Action
from .scene import USUAL_WINDOW, Scene
from .shapes import Shape, read_image, standard_shapes
from .window import Window

if TYPE_CHECKING:
    from ..execution.environment import Environment

#: A size from 0 to 1 is a share of a display this large.
DISPLAY = (1280, 800)
#: Loops that call `update()` and never sleep are written for about this pace.
UPDATE_SECONDS = 1 / 120


class TurtleScreen:
    """The window that turtles draw in. `Screen()` gives it."""

    __module__ = "turtle"
    _current: ClassVar[TurtleScreen]

    def __init__(self, environment: Environment, *, shown: bool = True) -> None:
        if not hasattr(environment, "scope"):
            self.getcanvas()
        self._environment = environment
        self._shown = shown
        self._scene = Scene()
        self._handlers = Handlers(self._scene)
        self._window: Window | None = None
        self._shapes = standard_shapes()
        self._mode = "standard"
        #: After `done()`, the next cell starts a new drawing.
        self._is_finished = False
        self._clear()

    def _clear(self) -> None:
        self._scene.clear()
        self._handlers.clear()
        self._turtles: list[Any] = []
        #: The one that the module's functions move.
        self._default_turtle: Any = None
        self._colormode: float = 1.0
        self._tracer, self._delay, self._changes = 1, 10, 0
        self._backdrop_name = "nopic"

    def _settle(self) -> None:
        """Put away a drawing that an earlier cell finished."""
        if self._is_finished and self._window and self._window.scope is not self._environment.scope:
            self._is_finished, self._mode = False, "standard"
            self._clear()
            self._scene.size = self._scene.world = None
            self._scene.rescale()

    def _open(self) -> Window:
        """Comes before any change to the scene."""
        window = self._window
        if window is None or window.scope is not self._environment.scope:
            self._settle()
            window = self._window = Window(self._environment, self._scene, self._handlers, shown=self._shown)
        window.is_ready = False
        return window

    def _refresh(self, delays: float = 0, speed: int = 0, seconds: float | None = None) -> None:
        """Comes after each change. It pauses for so many delays, or else for `seconds`."""
        self._changes += 1
        if self._tracer and self._changes % self._tracer == 0:
            window = self._open()
            if seconds is None:
                seconds = delays and window.duration(delays * self._delay / 1000, speed)
            window.refresh(seconds)

    @contextmanager
    def _changing(self) -> Iterator[Scene]:
        """The screen's own settings show whatever the tracer is."""
        window = self._open()
        yield self._scene
        window.show()

    # Appearance

    def bgcolor(self, *args: Any) -> Any:
        """Set the background's colour, or give it."""
        if not args:
            return self._scene.background.reported(self._colormode) if self._scene.background else "white"
        with self._changing() as scene:
            paint = paint_from(args, self._colormode)
            scene.background = paint if paint.is_chosen else None
        return None

    def bgpic(self, picname: str | None = None) -> str | None:
        """Put a GIF or PNG file behind the drawing, or take it away with "nopic"."""
        if picname is None:
            return self._backdrop_name
        with self._changing() as scene:
            image = scene.backdrop = None if picname == "nopic" else read_image(picname)
            for side in (-0.5, 0.5) if image else ():
                scene.include((side * image.width, side * image.height))  # type: ignore[union-attr]
            self._backdrop_name = picname
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        """Say whether red, green and blue go up to 1.0 or to 255."""
        self._settle()
        if cmode is None:
            return self._colormode
        if cmode in (1, 255):
            self._colormode = 1.0 if cmode == 1 else 255
        return None

    def setup(self, width: float = 0.5, height: float = 0.75, startx: Any = None, starty: Any = None) -> None:
        """Set the window's size in pixels. A float up to 1.0 is a share of the display."""
        sides = (number(width, "width"), number(height, "height"))
        across, up = (
            int(side * whole if isinstance(side, float) and side <= 1 else side)
            for side, whole in zip(sides, DISPLAY, strict=True)
        )
        if min(across, up) < 1:
            raise TurtleGraphicsError(f"A window cannot be {width} by {height}.")
        with self._changing() as scene:
            scene.size = (across, up)
            scene.rescale()

    def screensize(self, canvwidth: Any = None, canvheight: Any = None, bg: Any = None) -> Any:
        """Set the size of the area that can be drawn on, or give it."""
        if canvwidth is canvheight is bg is None:
            return self._scene.canvas
        with self._changing() as scene:
            width, height = canvwidth or scene.canvas[0], canvheight or scene.canvas[1]
            scene.canvas = (number(width, "width"), number(height, "height"))
        return None if bg is None else self.bgcolor(bg)

    @property
    def canvwidth(self) -> float:
        return self._scene.canvas[0]

    @property
    def canvheight(self) -> float:
        return self._scene.canvas[1]

    def window_width(self) -> float:
        """The window's width in pixels."""
        self._settle()
        return (self._scene.size or USUAL_WINDOW)[0]

    def window_height(self) -> float:
        """The window's height in pixels."""
        self._settle()
        return (self._scene.size or USUAL_WINDOW)[1]

    def title(self, titlestring: object) -> None:
        """Name the drawing, for screen readers and for its download."""
        with self._changing() as scene:
            scene.title = str(titlestring)

    def mode(self, mode: str | None = None) -> str | None:
        """Choose "standard", "logo" (0 is north, and angles go clockwise) or "world". Resets all turtles."""
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        with self._changing() as scene:
            self._mode = mode.lower()
            scene.world = scene.world if self._mode == "world" else None
            scene.rescale()
        self.reset()
        return None

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        """Give the coordinates of the window's lower left and upper right corners."""
        left, bottom, right, top = (number(side, "coordinate") for side in (llx, lly, urx, ury))
        if left == right or bottom == top:
            raise TurtleGraphicsError("The corners of the world must differ in both x and y.")
        with self._changing() as scene:
            if self._mode != "world":
                self.mode("world")
            scene.world = (left, bottom, right, top)
            scene.rescale()

    def register_shape(self, name: str, shape: Any = None) -> None:
        """Add a shape: a polygon's points, a Shape, or, with only a name, that GIF or PNG file."""
        if shape is None or isinstance(shape, str):
            shape = Shape("image", shape or name)
        self._shapes[name] = shape if isinstance(shape, Shape) else Shape("polygon", shape)

    def getshapes(self) -> list[str]:
        """The names of all shapes."""
        return sorted(self._shapes)

    def turtles(self) -> list[Any]:
        """All the turtles on the screen."""
        self._settle()
        return self._turtles

    def clear(self) -> None:
        """Remove all drawings, turtles and handlers, and the background."""
        with self._changing():
            self._clear()

    def reset(self) -> None:
        """Reset every turtle."""
        for turtle in self.turtles():
            turtle._reset()

    # Animation

    def tracer(self, n: int | None = None, delay: int | None = None) -> int | None:
        """Show only every nth change. With 0, nothing shows until `update()`."""
        self._settle()
        if n is None:
            return self._tracer
        self._tracer, self._changes = abs(int(n)), 0
        self.delay(delay)
        if self._tracer and self._window:
            self._open().show()
        return None

    def delay(self, delay: int | None = None) -> int | None:
        """Set the pause after each move, in milliseconds, or give it."""
        self._settle()
        if delay is None:
            return self._delay
        self._delay = max(0, int(delay))
        return None

    @contextmanager
    def no_animation(self) -> Iterator[None]:
        """What is drawn inside this `with` block appears all at once."""
        before = self.tracer()
        self.tracer(0)
        try:
            yield
        finally:
            self.tracer(before)

    def update(self) -> None:
        """Show all that has been drawn."""
        window = self._open()
        window.refresh(window.duration(UPDATE_SECONDS, 0), is_update=True)

    # Handlers

    def listen(self, xdummy: Any = None, ydummy: Any = None) -> None:
        """Start to hear keys."""
        self._settle()
        self._handlers.listening = True

    def onkey(self, fun: Handler | None, key: str) -> None:
        """Call `fun()` when the key is released. None takes the handler away."""
        self._settle()
        self._handlers.bind_key(Action.KEY_UP, browser_key(key), fun)

    def onkeypress(self, fun: Handler | None, key: str | None = None) -> None:
        """Call `fun()` when the key, or with none given any key, is pressed."""
        self._settle()
        self._handlers.bind_key(Action.KEY_DOWN, browser_key(key), fun)

    def onclick(self, fun: Handler | None, btn: int = 1, add: bool | None = None) -> None:
        """Call `fun(x, y)` when the screen is clicked."""
        self._settle()
        self._handlers.bind_click(Action.POINTER_DOWN, btn, SCREEN, fun, add)

    def ontimer(self, fun: Handler, t: float = 0) -> None:
        """Call `fun()` once, after `t` milliseconds."""
        self._settle()
        if fun is not None:
            self._handlers.set_timer(fun, number(t, "time") / 1000)

    def mainloop(self) -> None:
        """Finish the drawing. If there are handlers, run them until the window is closed."""
        handlers = self._handlers
        window = self._open()
        if window.shown and handlers.keys and not handlers.listening:
            self._environment.console.flush({**note("turtle.not_listening")})
        window.wait()
        self._is_finished = True

    def exitonclick(self) -> None:
        """As `mainloop()`, and a click closes the window."""
        self._settle()
        if self._handlers.wants_input or self._handlers.timers:
            self.onclick(lambda x, y: self.bye())
        self.mainloop()

    def bye(self) -> None:
        """Close the window. The drawing stays on the page."""
        self._open().is_closed = self._is_finished = True

    def textinput(self, title: str, prompt: str) -> str | None:
        """Ask for a line of text."""
        return ask_text(title, prompt)

    def numinput(
        self, title: str, prompt: str, default: Any = None, minval: Any = None, maxval: Any = None
    ) -> float | None:
        """Ask for a number. An empty answer gives the default."""
        return ask_number(self._environment, title, prompt, default, minval, maxval)

    def getcanvas(self) -> NoReturn:
        """There is no Tk canvas on a web page."""
        raise TurtleGraphicsError("A web page has no Tk canvas. Use Screen() and Turtle(), without tkinter.")

    def save(self, filename: str, *, overwrite: bool = False) -> NoReturn:
        """There is no PostScript on a web page."""
        raise TurtleGraphicsError("A web page cannot save PostScript. Use the button under the drawing.")

    addshape = register_shape
    clearscreen = clear
    done = mainloop
    onkeyrelease = onkey
    onscreenclick = onclick
    resetscreen = reset


def Screen() -> TurtleScreen:
    """The window that turtles draw in. There is only one."""
    return TurtleScreen._current
