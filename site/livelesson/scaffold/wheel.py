"""Packs the running livelesson as a wheel.

livelesson is on no package index, and what it was installed from may be private or on this computer alone.
A wheel kept in the course lets a workflow or a colleague install the very same version, without Node.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PACKAGE = Path(__file__).parents[1]
METADATA = ("METADATA", "entry_points.txt", "licenses/LICENSE")
WHEEL = b"Wheel-Version: 1.0\nGenerator: livelesson\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name and content."""
    installed = distribution("mkdocs-livelesson")
    name = f"mkdocs_livelesson-{installed.version}"
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }
    for entry in METADATA:
        if text := installed.read_text(entry):
            files[f"{name}.dist-info/{entry}"] = text.encode()
    files[f"{name}.dist-info/WHEEL"] = WHEEL
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return f"{name}-py3-none-any.whl", packed.getvalue()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
