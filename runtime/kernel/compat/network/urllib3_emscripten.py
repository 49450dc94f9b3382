"""Keeps urllib3 on `http.client`. Its own way through a browser knows nothing of Stop, replay or copies."""

from types import ModuleType


def adapt(module: ModuleType, environment: object) -> None:
    vars(module)["inject_into_urllib3"] = lambda: None
