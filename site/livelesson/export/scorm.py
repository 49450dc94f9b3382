"""A SCORM package: the lessons, a launch page that talks to the LMS, and a manifest."""

import re
from collections import Counter
from pathlib import Path

from click import ClickException

from livelesson.build.offline_search import remove_search
from livelesson.export.archive import files_in, zipped
from livelesson.export.building import Built, build_portable, load_course
from livelesson.export.launch import LAUNCH_PAGE, launch_html, package_spec
from livelesson.export.layout import Layout
from livelesson.export.manifest import EDITIONS, MANIFEST, manifest
from livelesson.export.names import lms_name
from livelesson.json_type import Json

ROOT_ELEMENT = re.compile(r"<html\b", re.IGNORECASE)


def export_scorm(
    config_file: Path,
    output: Path,
    edition: str = "1.2",
    page: str | None = None,
    runtime_from: str | None = None,
) -> None:
    config = load_course(config_file, output, search=False)
    with zipped(output) as folder:
        built = build_portable(config, folder, Layout(lms_name, [LAUNCH_PAGE, MANIFEST], page), runtime_from)
        remove_search(folder)
        spec = package_spec(built, edition)
        check_capacity(spec)
        tie_to_launch_page(built)
        title = spec["pages"][0]["title"] if page else config.site_name
        (folder / LAUNCH_PAGE).write_text(launch_html(built, title, spec), encoding="utf-8")
        listing = manifest(EDITIONS[edition], spec["identifier"], title, LAUNCH_PAGE, files_in(folder))
        (folder / MANIFEST).write_bytes(listing)


def check_capacity(spec: Json) -> None:
    """Refuse a package whose results an LMS could not keep apart, or keep at all."""
    most = EDITIONS[spec["edition"]].most_exercises
    kind = "exercises" if spec["exercises"] else "pages"
    if len(spec[kind]) > most:
        advice = "--edition 2004, or --page" if spec["edition"] == "1.2" else "--page"
        raise ClickException(
            f"The course has {len(spec[kind])} {kind}, and SCORM {spec['edition']} can keep track of {most}. "
            f"Use {advice}."
        )
    uses = Counter(each["code"] for each in spec[kind])
    if clashing := [each.get("name") or each["url"] for each in spec[kind] if uses[each["code"]] > 1]:
        raise ClickException(f"An LMS could not tell {' from '.join(clashing)}. Give one of them another id.")


def tie_to_launch_page(built: Built) -> None:
    """Mark each page, so that it hides the theme's navigation and never runs outside the launch page."""
    for page in built.pages:
        built.insert(page.file.dest_uri, f' data-launch-page="{LAUNCH_PAGE}"', after=ROOT_ELEMENT)
