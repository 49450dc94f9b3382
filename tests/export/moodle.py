"""A host that serves a package as Moodle does, and an LMS page made of scorm-again around it."""

import json
from pathlib import Path
from xml.etree import ElementTree

from livelesson.testing.server import QuietHandler

SCORM_AGAIN = Path(__file__).parents[2] / "node_modules/scorm-again/dist"
TYPES = {
    ".html": "text/html",
    ".js": "application/x-javascript",
    ".css": "text/css",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".xml": "application/xml",
}
FRAME = '<body style="margin:0"><iframe src="{}" style="width:100%;height:450px;border:0"></iframe>'


class MoodleFiles(QuietHandler):
    """Few known types, no sniffing, and no directory URLs."""

    def guess_type(self, path):
        return TYPES.get(Path(path).suffix, "document/unknown")

    def send_head(self):
        if Path(self.translate_path(self.path)).is_dir():
            return self.send_error(404)
        return super().send_head()

    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()


class WithoutPython(MoodleFiles):
    """Spares tests that run no cell the cost of starting Python on every page."""

    def send_head(self):
        if not self.path.endswith(".bin.js"):
            return super().send_head()
        # An empty script, since a missing one would be an error in the console.
        self.send_response(200)
        self.send_header("Content-Type", TYPES[".js"])
        self.end_headers()
        return None


def add_player(package):
    """Put `player.html` beside the unzipped package, framing the page that its manifest names."""
    manifest = ElementTree.parse(package / "imsmanifest.xml")
    launch = manifest.find(".//{*}resource").get("href")
    player = package.parent / "player.html"
    player.write_text("<!doctype html><title>LMS</title>" + FRAME.format(f"{package.name}/{launch}"))
    return player


def scorm_again(edition, learner, held):
    """A script that gives the top window an API holding `held`. `committed` is what the LMS would keep."""
    library = (SCORM_AGAIN / ("scorm12.min.js" if edition == "1.2" else "scorm2004.min.js")).read_text()
    start = Path(__file__).with_name("player.js").read_text()
    given = json.dumps({"edition": edition, "learner": learner, "held": held})
    return f"if (window === top) {{ {library}\nconst given = {given};\n{start} }}"
