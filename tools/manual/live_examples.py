"""A MkDocs hook that shows each example of the manual twice: as Markdown, and as what that Markdown gives.

An example is a four-backtick fence in the language `markdown`, so a code host shows it as a listing.
"""

import re
from typing import Any

from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

EXAMPLE = re.compile(r"^````markdown\n(.*?)^````$", re.DOTALL | re.MULTILINE)
BESIDE = """<div class="example" markdown>
<div class="example-source" data-search-exclude markdown>

{source}

</div>
<div class="example-result" markdown>

{result}
</div>
</div>"""


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    def beside(example: re.Match[str]) -> str:
        result, front_matter = get_data(example[1])
        # An example's packages and files become the page's.
        for key, entries in front_matter.items():
            page.meta[key] = list(dict.fromkeys([*page.meta.get(key, []), *entries]))
        return BESIDE.format(source=example[0], result=result)

    return EXAMPLE.sub(beside, markdown)
