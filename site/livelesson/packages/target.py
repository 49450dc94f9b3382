"""The Python that cells run in: which wheels suit it, and what Pyodide's own distribution holds."""

import json
from functools import cache
from typing import Any

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import Version

from livelesson.runtime.bundle import BUNDLE


@cache
def bundled(name: str) -> Any:
    return json.loads((BUNDLE / name).read_bytes())


def python_version() -> Version:
    return Version(bundled("pyodide-lock.json")["info"]["python"])


def abi() -> str:
    return f"cp{python_version().major}{python_version().minor}"


def platforms() -> list[str]:
    version = bundled("pyodide-lock.json")["info"]["abi_version"]
    return [f"pyemscripten_{version}_wasm32", f"pyodide_{version}_wasm32"]


def official_address() -> str:
    return f"https://cdn.jsdelivr.net/pyodide/v{bundled('manifest.json')['pyodide']}/full/"


@cache
def distribution() -> dict[str, dict[str, Any]]:
    """The entries of Pyodide's package list, by normalised name."""
    return {
        canonicalize_name(name): entry for name, entry in bundled("pyodide-lock.json")["packages"].items()
    }


def package_for(module: str) -> str:
    """The name to declare for an import: scikit-learn for sklearn. Most are the same."""
    providers = [name for name, entry in distribution().items() if module in entry["imports"]]
    return module if not providers or canonicalize_name(module) in providers else providers[0]


@cache
def supported_tags() -> frozenset[tags.Tag]:
    version = python_version().release[:2]
    return frozenset(
        [
            *tags.cpython_tags(version, [abi()], platforms()),
            *tags.compatible_tags(version, abi(), platforms()),
        ]
    )


def suits(file_name: str) -> bool:
    try:
        return not supported_tags().isdisjoint(parse_wheel_filename(file_name)[3])
    except InvalidWheelFilename:
        return False


def applies(requirement: Requirement, extra: str = "") -> bool:
    """Whether a requirement's marker holds in the browser. pip would judge it for the author's machine."""
    python = python_version()
    browser = {
        "extra": extra,
        "implementation_name": "cpython",
        "implementation_version": str(python),
        "os_name": "posix",
        "platform_machine": "wasm32",
        "platform_python_implementation": "CPython",
        "platform_release": bundled("pyodide-lock.json")["info"]["platform"]
        .partition("_")[2]
        .replace("_", "."),
        "platform_system": "Emscripten",
        "platform_version": "#1",
        "python_full_version": str(python),
        "python_version": f"{python.major}.{python.minor}",
        "sys_platform": "emscripten",
    }
    return requirement.marker is None or requirement.marker.evaluate(browser)
