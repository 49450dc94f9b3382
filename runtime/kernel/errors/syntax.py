"""Explains code that Python cannot read. Its message often names a symptom, so the line is read too."""

from __future__ import annotations

import linecache
import re
from keyword import kwlist
from typing import TYPE_CHECKING
from unicodedata import category, normalize
from unicodedata import name as character_name

from .rules import Rule, first_match, phrase

if TYPE_CHECKING:
    from ..protocol import Phrase

CURLY_QUOTES = "‘’‚‛“”„‟«»′″´"
DASHES = "‐‑‒–—―−"
KEYWORD = f"(?:{'|'.join(kwlist)})"
WORD = rf"(?!{KEYWORD}\b)[^\W\d]\w*"
TEXT_OR_COMMENT = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*"""
BRACED_BLOCK = r"\s*(if|elif|else|for|while|def|class)\b[^:]*(\)|(?<=else))\s*{\s*$"

# Messages that name the cause.
SURE: list[Rule] = [
    (TabError, "", "tabs"),
    (IndentationError, "expected an indented block", "needs_indent"),
    (IndentationError, "unexpected indent", "stray_indent"),
    (IndentationError, "", "uneven_indent"),
    (SyntaxError, "Missing parentheses in call to 'print'", "print_brackets"),
    (SyntaxError, "^[ft]-string: (expecting '}'|single '}'|valid expression required before '}')", "braces"),
    (SyntaxError, "unterminated .*string", "open_string"),
    (SyntaxError, "unicodeescape", "backslash"),
    (SyntaxError, "'return' outside", "stray_return"),
    (SyntaxError, "'(?P<word>break|continue)' .*loop", "stray_break"),
    (SyntaxError, "leading zeros", "leading_zero"),
    (SyntaxError, "expected 'except'", "needs_except"),
]
# For the line, without its indent, its comment and the insides of its strings.
LINES: list[Rule] = [
    (SyntaxError, pattern, key)
    for pattern, key in [
        ("^>>>", "pasted_prompt"),
        (r"^([!%]+\w|(pip3?|conda) install|python3? +[\w-])", "command"),
        (r"^(else\s+if|else?if)\b", "else_if"),
        (r"^else\s+[^:]+:", "else_condition"),
        (r"^elif\s*:", "elif_alone"),
        (r"^(//|/\*)", "comment"),
        (r"^for\s*\(.*;", "for_loop"),
        (r"&&|\|\||!\s*[\w(]\w*\b(?![^{]*})", "logic"),
        (r"\w(\+\+|--)\s*;?$", "increment"),
        (r"=>|=<|<>|[=!]==", "comparison"),
        (r"\b(and|or)\s*([<>]|[=!]=)", "half_comparison"),
        (r"^(?P<word>If|Elif|Else|For|While|Def|Class|Import|From|Return|Try)\b *[\w:]", "keyword_case"),
        (rf"^(?P<word>{KEYWORD})\s*=[^=]", "keyword_name"),
        (rf"^(int|float|double|char|bool|[sS]tring|var|let|const) +{WORD}\s*=[^=]", "declaration"),
        (rf"^(def +{WORD}([ -]{WORD})+\s*\(|{WORD}(( +|-){WORD})+\s*=[^=])", "one_word"),
        (rf"^def +{WORD}\s*:", "def_brackets"),
        (rf"^(print|input)\({WORD}(,? +\w+)*(,? +\w+[ !?.:]*|[!?.:]+ *)\)$", "unquoted"),
    ]
]
# Messages that are Python's own guess.
GUESSES: list[Rule] = [
    (SyntaxError, "expected ':'", "colon"),
    (SyntaxError, "'(?P<bracket>.)' was never closed", "open_bracket"),
    (SyntaxError, "(unmatched|closing parenthesis) '(?P<bracket>.)'", "stray_bracket"),
    (SyntaxError, "Maybe you meant '=='", "equals"),
    (SyntaxError, "part of the string", "inner_quotes"),
    (SyntaxError, "forgot a comma", "comma"),
    (SyntaxError, "invalid decimal literal", "number_and_name"),
    (SyntaxError, "", "syntax"),
]


def explain_syntax(error: SyntaxError, message: str) -> Phrase | None:
    # Parsers of XML and other formats raise subclasses, and the fault is then not in the code.
    if type(error) not in (SyntaxError, IndentationError, TabError):
        return None
    line = str(error.text or "").strip()[:300]
    code = re.sub(TEXT_OR_COMMENT, lambda found: '""' * (found[0][0] != "#"), line).strip()
    return (
        explain_character(error, message, line)
        or first_match(SURE, error, message)
        or first_match(LINES, error, code)
        or explain_statement(error, message, code)
        or first_match(GUESSES, error, message)
    )


def explain_character(error: SyntaxError, message: str, line: str) -> Phrase | None:
    """Characters that come with code pasted from a document, or typed in another script."""
    if found := re.search(r"invalid (?:non-printable )?character.*U\+([0-9A-F]+)", message):
        character = chr(int(found[1], 16))
        if character in CURLY_QUOTES:
            return phrase("curly_quote", character=character)
        if character in DASHES:
            return phrase("dash", character=character)
        name = character_name(character, f"U+{found[1]}").lower()
        if category(character)[0] in "ZC":
            return phrase("odd_space", name=name, column=error.offset or 1)
        plain = {"。": ".", "、": ",", "【": "[", "】": "]"}.get(character) or normalize("NFKC", character)
        if name.startswith(("fullwidth", "ideographic")) or plain in "[]":
            return phrase("full_width", character=character, plain=plain)
        return phrase("odd_character", character=character, name=name)
    quotes = [each for each in line if each in CURLY_QUOTES[:8]]
    if "unterminated" in message and quotes and line.rstrip("):")[-1] == quotes[-1]:
        return phrase("curly_quote", character=quotes[-1])
    return None


def explain_statement(error: SyntaxError, message: str, code: str) -> Phrase | None:
    """Causes that need both the message and the line."""
    # Python takes such a block for a set, and fails somewhere inside it.
    if any(re.match(BRACED_BLOCK, line) for line in linecache.getlines(error.filename or "")[: error.lineno]):
        return phrase("block_braces")
    if message.startswith("cannot assign to") and not re.match(r"(if|elif|while|assert|return)\b", code):
        return phrase("dict_colon" if re.search(r'(^|[{,])\s*""\s*=', code) else "assign_target")
    is_at_start = error.offset == len(error.text or "") - len((error.text or "").lstrip()) + 1
    if is_at_start and (found := re.match(r"(else|elif)\b", code)):
        return phrase("stray_else", word=found[1])
    return None
