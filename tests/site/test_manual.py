import pytest

from livelesson.markdown.fence_kinds import FENCE_KINDS
from livelesson.settings import Settings
from manual import PAGES, examples


@pytest.mark.parametrize("config", examples("configuration.md", "yaml"))
def test_the_examples_of_configuration_build(lessons, config):
    assert lessons("```python run\nprint(1)\n```", config).printed() == ["1\n"]


def test_every_option_and_setting_is_described():
    assert [name for name in FENCE_KINDS["run"].options if f"| `{name}" not in PAGES["cells.md"]] == []
    assert [name for name in Settings() if f"| `{name}`" not in PAGES["configuration.md"]] == []
