"""Builds a site from Python, as `mkdocs build` does."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from click import BadParameter
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError

from livelesson.errors import suggestion
from livelesson.json_type import Json
from livelesson.plugin import LiveLessonPlugin


def build_site(config_file: Path, site_dir: Path, **overrides: Any) -> Json:
    """The Site of runtime/page/core/site.ts. `overrides` replace keys of `mkdocs.yml`."""
    config = load_config(str(config_file), site_dir=str(site_dir.resolve()), **overrides)
    plugin = plugin_of(config)
    build_loaded(config)
    return plugin.finished.site


def plugin_of(config: MkDocsConfig) -> LiveLessonPlugin:
    plugin = config.plugins.get("livelesson")
    if not isinstance(plugin, LiveLessonPlugin):
        raise ConfigurationError(f'{config.config_file_path} does not list "livelesson" among its plugins.')
    return plugin


def stand_alone(config: MkDocsConfig, *, translations: bool = False) -> None:
    """Drop the theme's selectors of version and language, which lead to other builds.

    mkdocs-static-i18n builds its default language alone, unless the `translations` are asked for.
    """
    for key in ("version", "alternate"):
        config.extra.pop(key, None)
    if i18n := config.plugins.get("i18n"):
        if translations:
            i18n.config.reconfigure_material = False  # It would add a selector of its own.
        else:
            for language in i18n.config.languages:
                language.build = language.default


def page_named(written: str, pages: Collection[str], docs_dir: Path) -> str:
    """Which of `pages` a command line means, by a path from the lessons folder or from the current one."""
    known = {(docs_dir / name).resolve(): name for name in pages}
    path = Path(written.replace("\\", "/"))
    if found := known.get((docs_dir / path).resolve()) or known.get(path.resolve()):
        return found
    raise BadParameter(f'{docs_dir} has no published page "{written}".{suggestion(written, pages)}')


def build_loaded(config: MkDocsConfig) -> None:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()
