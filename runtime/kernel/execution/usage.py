"""What a cell's text says about the names that it reads, sets and may change."""

import ast
import builtins
import dis
import re
import warnings
from types import CodeType

from ..internals.instructions import GLOBAL_WRITES, READS, WRITES

# Each of these binds its names whenever it runs at all.
UNCONDITIONAL = (ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
NAME = r"[^\W\d]\w*"
# For text that is not valid Python: what stands before `=`, or after a word that binds.
BINDING = r"(?m)^[^=\n(]*[^=\n(!<>]=(?!=)|\b(?:def|class|as) +\w+|\bfor .*? in\b|\bimport .*"
SETTER = r"(?i)seed|set|use|config|register|filter|update|add|append|insert|remove|clear|dir|style"
FILE_NAME = r"""["']([\w./ -]+\.[A-Za-z]\w{0,7})["']"""


class Usage:
    def __init__(self, source: str) -> None:
        #: Names whose values come from earlier cells.
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.surely_binds: set[str] = set()
        #: Names whose values are called, passed to a function, or assigned into.
        self.may_change: set[str] = set()
        #: As `a` in `a.b = 1` or `a[0] += 1`.
        self.assigns_into: set[str] = set()
        #: Those, and names used for an effect, as `random` in the statement `random.seed(1)`.
        self.acts_on: set[str] = set()
        #: The module that each imported name comes from.
        self.imports: dict[str, str] = {}
        self.file_names = set(re.findall(FILE_NAME, source))
        self.has_wildcard = bool(re.search(r"\bimport +\*|\bexec\(|\bglobals\(\)[.[]", source))
        try:
            with warnings.catch_warnings(action="ignore"):
                self.read(ast.parse(source))
            self.is_valid = True
        except (SyntaxError, ValueError):
            self.guess(source)
            self.is_valid = False

    def read(self, tree: ast.Module) -> None:
        for statement in tree.body:
            self.read_names(statement)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                # A last expression is there for its value, unless its name says otherwise.
                has_effect = node is not tree.body[-1] or re.search(SETTER, ast.unparse(call.func))
                self.acts_on |= root_of(call) if has_effect else set()
            self.read_effects(node)
        self.acts_on |= self.assigns_into
        self.may_change |= self.assigns_into
        # One of its own names may be another name for anything that it reads.
        if (self.may_change & self.binds) - self.imports.keys():
            self.may_change |= self.reads

    def read_names(self, statement: ast.stmt) -> None:
        code = compile(ast.Module([statement], []), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
        bound: set[str] = set()
        for instruction in dis.get_instructions(code):
            name = instruction.argval
            if instruction.opname in READS and name not in bound and name not in self.surely_binds:
                self.reads.add(name)
            if instruction.opname in WRITES:
                bound.add(name)
        for nested in nested_code(code):
            reads, writes = global_names(nested)
            self.reads |= reads - bound - self.surely_binds
            self.binds |= writes
        bound = {name for name in bound if not name.startswith("__")}
        self.binds |= bound
        if isinstance(statement, UNCONDITIONAL):
            self.surely_binds |= bound

    def read_effects(self, node: ast.AST) -> None:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                self.assigns_into |= root_of(node)
            case ast.AugAssign(target=target):
                self.may_change |= root_of(target)
            case ast.Call(func=ast.Name(id="setattr" | "delattr"), args=[target, *_]):
                self.assigns_into |= root_of(target)
            case ast.Call(func=function) if not hasattr(builtins, getattr(function, "id", "")):
                self.may_change |= {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
            case ast.Import(names=aliases):
                self.imports |= {each.asname or each.name.partition(".")[0]: each.name for each in aliases}
            case ast.ImportFrom(module=str(module), names=aliases):
                self.imports |= {each.asname or each.name: module for each in aliases}

    def guess(self, source: str) -> None:
        code = re.sub(r"""#.*|"[^"\n]*"|'[^'\n]*'""", "", source)
        self.reads = self.may_change = set(re.findall(NAME, code))
        self.binds = set(re.findall(NAME, " ".join(re.findall(BINDING, code))))
        self.acts_on = set(re.findall(rf"(?m)^({NAME})\.", code))


def root_of(node: ast.expr) -> set[str]:
    """The name that a chain such as `a.b[0].c()` starts from, if it has one."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def nested_code(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def global_names(code: CodeType) -> tuple[set[str], set[str]]:
    """The globals that a function or class body reads, and those that it sets."""
    instructions = list(dis.get_instructions(code))
    reads = {each.argval for each in instructions if each.opname in READS}
    writes = {each.argval for each in instructions if each.opname in GLOBAL_WRITES}
    for nested in nested_code(code):
        more_reads, more_writes = global_names(nested)
        reads |= more_reads
        writes |= more_writes
    return reads, writes
