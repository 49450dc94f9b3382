"""The plugin's settings in `mkdocs.yml`."""

import re
from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config, ConfigErrors, ConfigWarnings, ValidationError

from livelesson.errors import suggestion
from livelesson.locales.phrases import PLACEHOLDER
from livelesson.locales.text import default_text


class _Number(BaseConfigOption[float]):
    def __init__(self, default: float, least: float, most: float) -> None:
        super().__init__()
        self.default = default
        self.least = least
        self.most = most

    def run_validation(self, value: object) -> float:
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not self.least <= value <= self.most
        ):
            raise ValidationError(f"Expected a number from {self.least} to {self.most}, not {value!r}.")
        return value


class _PassMark(_Number):
    def run_validation(self, value: object) -> float:
        if isinstance(value, str) and re.fullmatch(r"\d+(\.\d+)? *%", value):
            return super().run_validation(float(value[:-1]))
        if isinstance(value, float) and 0 < value <= 1:
            raise ValidationError(f"The pass mark is a percentage. For {value:.0%}, write {value * 100:g}.")
        return super().run_validation(value)


class _Name(BaseConfigOption[str | None]):
    def run_validation(self, value: object) -> str | None:
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
            raise ValidationError(f"Expected a name, not {value!r}. Put it in quotes.")
        return str(value)


class _Text(BaseConfigOption[dict[str, str]]):
    """The whole table of interface text, with the author's entries in place of ours."""

    def run_validation(self, value: object) -> dict[str, str]:
        table = dict(default_text())
        for key, entry in _entries({} if value is None else value).items():
            if key not in table:
                raise ValidationError(f'There is no text entry "{key}".{suggestion(key, table)}')
            if not isinstance(entry, str):
                raise ValidationError(f'The entry "{key}" must be text, not {entry!r}. Put it in quotes.')
            known = PLACEHOLDER.findall(table[key])
            if unknown := [name for name in PLACEHOLDER.findall(entry) if name not in known]:
                offered = ", ".join(f"{{{name}}}" for name in known) or "none"
                raise ValidationError(f'"{key}" has no placeholder {{{unknown[0]}}}. It has {offered}.')
            table[key] = entry
        return table


def _entries(written: object) -> dict[str, Any]:
    """Both `cell.run: ...` and `cell:` with `run: ...` under it."""
    if not isinstance(written, dict):
        raise ValidationError(f'Expected entries such as "cell.run: Exécuter", not {written!r}.')
    entries: dict[str, Any] = {}
    for section, value in written.items():
        if isinstance(value, dict):
            entries |= {f"{section}.{name}": entry for name, entry in value.items()}
        else:
            entries[str(section)] = value
    return entries


class Settings(Config):  # type: ignore[no-untyped-call]
    course_id = _Name()
    solutions = option.Choice(("always", "after-attempt", "never"), default="after-attempt")
    pass_mark = _PassMark(70, 0, 100)
    time_limit = _Number(30, 1, 3600)
    text = _Text()
    repository_facts = option.Type(bool, default=False)
    wheels = option.Optional(option.Dir(exists=True))
    pyodide_packages = option.Optional(option.URL(is_dir=True))

    def validate(self) -> tuple[ConfigErrors, ConfigWarnings]:
        """MkDocs only warns of an unknown name, but a mistyped `solutions` would publish the answers."""
        errors, warnings = super().validate()
        known = [name for name, _ in self._schema]
        for name in set(self) - set(known):
            errors.append((name, ValidationError(f"There is no such setting.{suggestion(str(name), known)}")))
        return errors, warnings
