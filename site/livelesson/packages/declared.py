"""Reads one entry of a page's `packages:`."""

import sys

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from livelesson.packages import target
from livelesson.packages.wheel import PackageError

# Pyodide's Python may be newer than the one that builds the site.
STANDARD = sys.stdlib_module_names | {
    "annotationlib",
    "compression",
    "js",
    "pyodide",
    "pyodide_js",
    "__main__",
}
#: The modules in runtime/supplied/. A page may still declare the real package, which is then used.
SUPPLIED = {"IPython", "dbm", "turtle"}
#: What a cell can import with no package.
BUILT_IN = STANDARD | SUPPLIED


def parse_requirement(written: str) -> Requirement:
    try:
        requirement = Requirement(written)
    except InvalidRequirement:
        raise PackageError(
            f'"{written}" is not a package. Write a name, or a name with versions in quotes: "numpy>=2,<3".'
        ) from None
    name = requirement.name
    if requirement.url or name.endswith(".whl"):
        raise PackageError(
            f'"{written}" is a file. Put the wheel in the "wheels" folder and give its name here.'
        )
    if name in STANDARD:
        raise PackageError(f"{name} comes with Python. Remove it from packages.")
    if canonicalize_name(name) not in target.distribution() and (meant := target.package_for(name)) != name:
        raise PackageError(f"{name} is the name that code imports. Write {meant} in packages.")
    return requirement
