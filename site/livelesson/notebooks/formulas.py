"""Finds maths as Jupyter does, and writes it as lessons do."""

import re
from collections.abc import Callable, Iterable

from livelesson.runtime.sandbox import run_script

Formula = tuple[str, bool]

_WITHIN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
# Code, escapes and prices are matched only to step over them.
_MATHS = re.compile(
    rf"""^[ \t>]*(?P<marks>```+|~~~+)[^`\n]*\n(?s:.*?)(?:^[ \t>]*(?P=marks)|\Z)
    | (?<!`)(?P<ticks>`++){_WITHIN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)
    | \$\$(?P<display>(?:\\(?s:.)|[^\\$]|\$(?!\$))++)\$\$
    | (?P<environment>\\begin\{{(?P<name>[A-Za-z]+\*?)\}}(?s:.*?)\\end\{{(?P=name)\}})
    | \\\\?\[(?=\s|\\)(?P<square>(?:(?!\\\[){_WITHIN_PARAGRAPH})+?)\\\\?\]
    | \\\\?\((?P<round>(?:(?!\\\(){_WITHIN_PARAGRAPH})+?)\\\\?\)
    | \\\\\$ | \\.
    | \$(?=\d[^$\\^_={{]*(?:\$\d|\s[a-z]{{2}}[^$\\^_={{]*\s\$))
    | \$(?P<inline>(?:\\.|(?![\\$`]){_WITHIN_PARAGRAPH})++)\$""",
    re.VERBOSE | re.MULTILINE,
)
# What MathJax takes and KaTeX does not, with the nearest that it does.
_REPLACEMENTS = {
    r"\\(begin|end)\{eqnarray\*?\}": r"\\\1{aligned}",
    r"\\(begin|end)\{multline\*?\}": r"\\\1{gathered}",
    r"\\mbox\b": r"\\text",
    r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{([^{}]*)\}": r"\\def\2{\\operatorname\1{\3}}",
    r"\\require\{\w+\}": "",
    r"\\label\{[^{}]*\}": "",
}


def replace_formulas(markdown: str, replace: Callable[[str, Formula], str]) -> str:
    """`replace` is given the text as written, and the formula."""

    def replacement(found: re.Match[str]) -> str:
        kind = next((k for k in ("display", "environment", "square", "round", "inline") if found[k]), None)
        if not kind or not found[kind].strip():
            return "\\$" if found[0] == "\\\\$" else found[0]
        tex = found[kind]
        if markdown[markdown.rfind("\n", 0, found.start()) + 1 : found.start()].lstrip().startswith(">"):
            tex = re.sub(r"\n[ >]*", "\n", tex)
        display = kind not in ("round", "inline") or bool(re.search(r"\\begin\{(align|eq|gather)(?!ed)", tex))
        return replace(found[0], (_for_katex(tex, display), display))

    return _MATHS.sub(replacement, markdown)


def _for_katex(tex: str, display: bool) -> str:
    if "{eqnarray" in tex:
        tex = re.sub(r"&(\s*(?:[=<>]|\\\w+)\s*)&", r"&\1", tex)
    for pattern, replacement in _REPLACEMENTS.items():
        tex = re.sub(pattern, replacement, tex)
    # A dollar would end the formula in a lesson.
    tex = re.sub(r"(?<!\\)\$([^$]*)\$", r"\\(\1\\)", re.sub(r"(?<!\\)%.*", "", tex))
    # A last "\ " would lose its space, and then escape the closing dollar.
    lines = [re.sub(r"(?<!\\)\\$", r"\\ {}", line.strip()) for line in tex.split("\n") if line.strip()]
    return ("\n" if display else " ").join(lines) or "{}"


def refused_formulas(texts: Iterable[str]) -> dict[Formula, str]:
    """Those that would fail the build, with KaTeX's reasons."""
    formulas: list[Formula] = []

    def collect(written: str, formula: Formula) -> str:
        formulas.append(formula)
        return written

    for text in texts:
        replace_formulas(text, collect)
    results = run_script("maths", [formulas])[0] if formulas else []
    return {
        formula: result["error"]
        for formula, result in zip(formulas, results, strict=True)
        if "error" in result
    }
