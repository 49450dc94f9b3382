"""Writing the zip, whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@contextmanager
def zipped(output: Path) -> Iterator[Path]:
    """An empty folder to fill. It replaces `output` only if all goes well."""
    output.parent.mkdir(parents=True, exist_ok=True)
    # Made first, so that a place that cannot be written to is reported before a long build.
    with (
        TemporaryDirectory(dir=output.parent, prefix=".livelesson-") as beside,
        TemporaryDirectory() as folder,
    ):
        yield Path(folder)
        partial = Path(beside, output.name)
        write_zip(Path(folder), partial)
        partial.replace(output)


def write_zip(folder: Path, path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name in files_in(folder):
            # With no dates, the same course gives the same bytes.
            entry = ZipInfo(name)
            entry.compress_type = ZIP_DEFLATED
            entry.external_attr = 0o100644 << 16
            entry.file_size = (folder / name).stat().st_size
            with (folder / name).open("rb") as source, archive.open(entry, "w") as target:
                shutil.copyfileobj(source, target)
