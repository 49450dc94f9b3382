"""Installs the programs that the tests use, on Debian, without starting or enabling a service."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

# Each program, with the package that has it.
PACKAGES = {
    "chromium": "chromium",
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "xmllint": "libxml2-utils",
    "git": "git",
    # The browsers depend on a session bus. apt's own choice brings in systemd and the system's bus.
    "dbus-daemon": "dbus-x11",
}
# Liberation stands in for the themes' Arial. With it alone, WebKit gives code no height and clicks miss.
FONTS = ["fonts-liberation", "fonts-dejavu-core"]


def quietly(*command: str | Path, folder: str | None = None) -> bool:
    """Whether it succeeded. Its output is shown only if it fails, since other commands run beside it."""
    print("$", *command, flush=True)
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    done = subprocess.run(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode:
        print(done.stdout, done.stderr, sep="", flush=True)
    return done.returncode == 0


def install_programs(environment: Path) -> None:
    """Installing needs root. The tests say what is still missing afterwards."""
    lacking = [package for program, package in PACKAGES.items() if not shutil.which(program)]
    lacks_nginx = not shutil.which("nginx", path=f"{environment}/bin:{os.environ['PATH']}:/usr/sbin")
    if not shutil.which("apt-get") or not (lacking or lacks_nginx):
        return
    if os.geteuid() == 0:
        quietly("apt-get", "update")
        if lacking:
            quietly("apt-get", "install", "--yes", "--no-install-recommends", *lacking, *FONTS)
    if lacks_nginx:
        unpack_nginx(environment)


def unpack_nginx(environment: Path) -> None:
    """Into the virtual environment. Installing it would start a web server, now and at every boot."""
    with TemporaryDirectory() as downloads:
        if quietly("apt-get", "download", "nginx", "nginx-common", folder=downloads):
            for package in Path(downloads).glob("*.deb"):
                quietly("dpkg-deb", "--extract", package, environment / "nginx")
            (environment / "bin/nginx").unlink(missing_ok=True)
            (environment / "bin/nginx").symlink_to("../nginx/usr/sbin/nginx")
