"""Brings a page's files and packages from the site when a run needs them."""

import sys
from binascii import a2b_base64
from types import ModuleType

from .host import Host, Json


class Resources:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.wheels: dict[str, Json] = {}
        self.files: dict[str, bytes] = {}
        self.contents: dict[str, bytes] = {}
        self.uploads: dict[str, bytes] = {}
        self.installed: dict[str, Json] = {}
        self.hidden: dict[str, dict[str, ModuleType]] = {}

    async def prepare(self, request: Json) -> dict[str, bytes]:
        """The files that the run starts with, by the path given to `open()`."""
        self.wheels = {wheel["name"]: wheel for wheel in request["resources"]["wheels"]}
        self.hide_other_pages_packages()
        if (uploads := request.get("uploads", {})) is not None:
            self.uploads = {name: a2b_base64(data) for name, data in uploads.items()}
        assets = request["resources"]["files"]
        missing = {name: asset for name, asset in assets.items() if asset["path"] not in self.contents}
        for name, data in (await self.download(missing)).items():
            self.contents[missing[name]["path"]] = data
        if missing:
            self.host.emit({"type": "loading"})
        self.contents = {asset["path"]: self.contents[asset["path"]] for asset in assets.values()}
        self.files = {name: self.contents[asset["path"]] for name, asset in assets.items()} | self.uploads
        return self.files

    def hide_other_pages_packages(self) -> None:
        """One Python serves page after page, and a cell must not work only because of an earlier one."""
        unwanted = imports_of(self.installed) - imports_of(self.wheels)
        if unwanted != self.hidden.keys():
            from . import installer

            for name in self.hidden.keys() - unwanted:
                installer.bring_back(name, self.hidden.pop(name))
            for name in unwanted - self.hidden.keys():
                self.hidden[name] = installer.put_away(name)

    def lacks(self, module: str) -> bool:
        return bool(self.wheels_to_install(module))

    async def install(self, module: str) -> None:
        wheels = self.wheels_to_install(module)
        fetched = await self.download({wheel["name"]: wheel["asset"] for wheel in wheels})
        self.report("packages.installing", ", ".join(wheel["name"] for wheel in wheels))
        await self.host.load_library()
        from . import installer

        for wheel in wheels:
            if wheel["name"] not in self.installed:
                installer.install(wheel["fileName"], fetched[wheel["name"]])
                self.installed[wheel["name"]] = wheel
        self.host.emit({"type": "loading"})

    def wheels_to_install(self, module: str) -> list[Json]:
        """The wheels that hold this module, after those that they need."""
        top = module.partition(".")[0]
        if top in sys.stdlib_module_names:
            return []
        seen = set(self.installed)
        ordered: list[Json] = []

        def visit(wheel: Json) -> None:
            if wheel["name"] not in seen:
                seen.add(wheel["name"])
                for name in wheel["needs"]:
                    visit(self.wheels[name])
                ordered.append(wheel)

        for wheel in self.wheels.values():
            if top in wheel["imports"]:
                visit(wheel)
        return ordered

    async def download(self, assets: dict[str, Json]) -> dict[str, bytes]:
        import asyncio

        pending = {name: asyncio.ensure_future(self.host.fetch(asset)) for name, asset in assets.items()}
        total = sum(asset["size"] for asset in assets.values())
        try:
            for name, download in pending.items():
                arrived = sum(assets[each]["size"] for each in pending if pending[each].done())
                self.report("packages.downloading", name, fraction=arrived / total)
                await download
        finally:
            for download in pending.values():
                if not download.cancel() and not download.cancelled():
                    download.exception()
        return {name: download.result() for name, download in pending.items()}

    def report(self, key: str, name: str, **progress: float) -> None:
        self.host.emit({"type": "loading", "phrase": {"key": key, "values": {"name": name}}, **progress})

    def explain_missing(self, module: str) -> Json:
        """What the learner can import instead."""
        helpers = [path.rpartition("/")[2].removesuffix(".py") for path in self.files if path.endswith(".py")]
        names = imports_of(self.wheels).union(helpers)
        available = sorted(name for name in names if not name.startswith("_"))
        key = "packages.not_among" if available else "packages.library_only"
        return {"key": key, "values": {"module": module, "available": ", ".join(available)}}


def imports_of(wheels: dict[str, Json]) -> set[str]:
    return {name for wheel in wheels.values() for name in wheel["imports"]}
