"""The kernel's types and the worker's say the same: tsc compares protocol.py, as TypeScript, with them."""

import json
import shutil
import subprocess
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from kernel import protocol

ROOT = Path(__file__).parents[2]
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", Any: "any"}
# The worker sends the other events itself.
PAIRS = {
    "Event": 'Exclude<KernelEvent, { type: "end" | "skipped" | "input" | "loading" }>',
    **{name: f"Steps.{name}" for name in ("Step", "Reply", "Wait", "WaitResult")},
}
PRELUDE = """
import type { KernelEvent } from "%(root)s/runtime/protocol";
import type * as Steps from "%(root)s/runtime/worker/running/steps";
// An optional field that one side lacks would otherwise go unnoticed. Python leaves a chart's data untyped.
type Strict<T> = T extends unknown[] ? { [K in keyof T]: Strict<T[K]> }
  : T extends object ? { [K in keyof T]-?: K extends "chart" | "frame" | "recording" ? 0
    : [{} extends Pick<T, K> ? "optional" : "required", Strict<Exclude<T[K], undefined>>] }
  : T;
"""


def typescript(kind):
    parts = get_args(kind)
    if is_typeddict(kind):
        return f"Py{kind.__name__}"
    if get_origin(kind) is Literal:
        return " | ".join(map(json.dumps, parts))
    if get_origin(kind) in (Union, UnionType):
        return " | ".join(map(typescript, parts))
    layouts = {list: "({0})[]", tuple: "[{0}, {1}]", dict: "Record<{0}, {1}>"}
    return layouts[get_origin(kind)].format(*map(typescript, parts)) if parts else PLAIN[kind]


def declarations():
    for name, kind in vars(protocol).items():
        if is_typeddict(kind):
            fields = (
                f"{field}{'?' * (field in kind.__optional_keys__)}: {typescript(hint)}"
                for field, hint in get_type_hints(kind).items()
            )
            yield f"type Py{name} = {{ {'; '.join(fields)} }};"
    for name, theirs in PAIRS.items():
        both = f"Strict<{typescript(getattr(protocol, name))}>", f"Strict<{theirs}>"
        yield f"export const from{name} = (value: {both[0]}): {both[1]} => value;"
        yield f"export const to{name} = (value: {both[1]}): {both[0]} => value;"


def complaints(folder, text):
    (folder / "check.ts").write_text(PRELUDE % {"root": ROOT.as_posix()} + text, encoding="utf-8")
    settings = {
        "extends": str(ROOT / "tsconfig.json"),
        "include": ["check.ts"],
        "compilerOptions": {"types": []},
    }
    (folder / "tsconfig.json").write_text(json.dumps(settings), encoding="utf-8")
    tsc = shutil.which("tsc", path=ROOT / "node_modules/.bin")
    return subprocess.run([tsc, "--project", folder], capture_output=True, encoding="utf-8").stdout


def test_both_sides_have_the_same_types(tmp_path):
    text = "\n".join(declarations())
    assert complaints(tmp_path, text) == ""
    assert "error TS" in complaints(tmp_path, text.replace("replace?: number", "other?: number"))
