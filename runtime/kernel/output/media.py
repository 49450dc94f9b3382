"""The classes of `IPython.display`. Each only offers its forms to `display()`, and the page cleans them."""

from __future__ import annotations

import io
import json
import mimetypes
import os
import re
import wave
from array import array
from html import escape
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlencode

from .values import base64

Forms = dict[str, Any]
IMAGE_SIGNATURES = {
    b"\x89PNG": "image/png",
    b"\xff\xd8": "image/jpeg",
    b"GIF8": "image/gif",
    b"RIFF": "image/webp",
    b"BM": "image/bmp",
}
PLAIN_CHARACTERS = 10_000


class DisplayObject:
    """Takes its data, the name of a file or an address. The first argument may be any of them."""

    mime_type: ClassVar[str] = "text/plain"
    is_binary: ClassVar[bool] = False

    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, **options: Any
    ) -> None:
        if isinstance(data, str) and re.fullmatch(r"https?://\S+", data):
            data, url = None, data
        elif isinstance(data, os.PathLike) or (isinstance(data, str) and self.names_a_file(data)):
            data, filename = None, data
        self.data, self.url, self.filename, self.options = data, url, filename, options
        if filename is not None:
            content = Path(filename).read_bytes()
            self.data = content if self.is_binary else content.decode("utf-8-sig")
        elif not isinstance(data, str | bytes | None):
            self.data = self.convert(data)

    def names_a_file(self, text: str) -> bool:
        return self.is_binary or Path(text).is_file()

    def convert(self, data: object) -> object:
        raise TypeError(f"{type(self).__name__}() takes text or a file's name, not {type(data).__name__}.")

    def __repr__(self) -> str:
        """This is also what a screen reader says, and what stands in while a value is not drawn."""
        return str(self.options.get("alt") or self.filename or self.url or f"<{type(self).__name__}>")

    def forms(self) -> Forms:
        return {self.mime_type: self.data or ""}

    def _repr_mimebundle_(self, **options: object) -> Forms:
        # The page asks nothing of another site, and puts a link in the place of a frame.
        return {"text/html": tag("iframe", src=self.url)} if self.url and not self.data else self.forms()


class Pretty(DisplayObject):
    """Text, shown as it is."""

    def __repr__(self) -> str:
        return self.data[:PLAIN_CHARACTERS] if isinstance(self.data, str) else super().__repr__()


class Code(Pretty):
    """Source code, shown as it is."""


class HTML(DisplayObject):
    """Markup, which is shown without its scripts."""

    mime_type = "text/html"

    def __html__(self) -> str:
        return str(self.data)


class Markdown(Pretty):
    """Markdown, with formulas between dollar signs."""

    mime_type = "text/markdown"


class Latex(Pretty):
    """Text with formulas between dollar signs, or in environments such as `align`."""

    mime_type = "text/latex"


class Math(Latex):
    """One formula in LaTeX."""

    def forms(self) -> Forms:
        return {self.mime_type: rf"$\displaystyle {(self.data or '').strip().strip('$')}$"}


class SVG(DisplayObject):
    """A drawing in SVG."""

    mime_type = "image/svg+xml"

    def names_a_file(self, text: str) -> bool:
        return "<" not in text


class Javascript(DisplayObject):
    """A script, which the page refuses with a note."""

    mime_type = "application/javascript"


class JSON(DisplayObject):
    """Data, shown as indented JSON."""

    def convert(self, data: object) -> object:
        return data

    def forms(self) -> Forms:
        return {
            "application/json": json.loads(self.data) if isinstance(self.data, str | bytes) else self.data
        }


class Image(DisplayObject):
    """A picture from bytes or a file, with an optional `width`, `height` and `alt`."""

    is_binary = True

    def convert(self, data: Any) -> object:
        return bytes(data) if isinstance(data, bytearray | memoryview) else super().convert(data)

    def forms(self) -> Forms:
        data = self.data or b""
        kinds = (kind for signature, kind in IMAGE_SIGNATURES.items() if data.startswith(signature))
        kind = next(kinds, "image/svg+xml" if b"<svg" in data else None)
        if kind is None:
            raise ValueError(f"{self.filename or 'This'} is not a PNG, JPEG, GIF, WebP, BMP or SVG picture.")
        size = sizes(self.options)
        if size or kind in ("image/webp", "image/bmp"):
            return {"text/html": tag("img", src=embedded(kind, data), alt=repr(self), **size)}
        return {kind: data}


class Video(DisplayObject):
    """A player for bytes or a file."""

    mime_type = "video/mp4"
    is_binary = True

    def forms(self) -> Forms:
        kind = self.options.get("mimetype") or mimetypes.guess_type(self.filename or "")[0] or self.mime_type
        source = embedded(kind, self.data or b"")
        return {"text/html": tag(self.mime_type.partition("/")[0], src=source, **sizes(self.options))}


class Audio(Video):
    """A player for bytes, a file, or samples with their `rate`. Stereo takes two lists of samples."""

    mime_type = "audio/wav"

    def convert(self, data: Any) -> bytes:
        if not self.options.get("rate"):
            raise ValueError("Audio() needs the rate of its samples, as in Audio(samples, rate=44100).")
        rows = data.tolist() if hasattr(data, "tolist") else list(data)
        channels = rows if rows and hasattr(rows[0], "__len__") else [rows]
        samples = [sample for moment in zip(*channels, strict=True) for sample in moment]
        peak = max(map(abs, samples), default=0)
        if not self.options.get("normalize", True):
            if peak > 1:
                raise ValueError("With normalize=False, the samples must be between -1 and 1.")
            peak = 1
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((len(channels), 2, int(self.options["rate"]), 0, "NONE", ""))
            sound.writeframes(array("h", (round(sample / (peak or 1) * 32767) for sample in samples)))
        return file.getvalue()


class IFrame:
    """Another site's page, which is shown as a link."""

    def __init__(
        self, src: str, width: object = None, height: object = None, extras: object = None, **query: Any
    ):
        self.src = f"{src}?{urlencode(query)}" if query else src

    def __repr__(self) -> str:
        return self.src

    def _repr_html_(self) -> str:
        return tag("iframe", src=self.src)


class YouTubeVideo(IFrame):
    """A link to the video."""

    def __init__(self, id: str, *size: object, start: int = 0, **options: object) -> None:
        super().__init__("https://www.youtube.com/watch", v=id, **({"t": start} if start else {}))


class VimeoVideo(IFrame):
    """A link to the video."""

    def __init__(self, id: str, *size: object, **options: object) -> None:
        super().__init__(f"https://vimeo.com/{id}")


def sizes(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in ("width", "height") if options.get(name)}


def embedded(mime_type: str, data: bytes) -> str:
    return f"data:{mime_type};base64,{base64(data)}"


def tag(name: str, **attributes: object) -> str:
    written = "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{name}{written}>" + f"</{name}>" * (name != "img")
