"""Works out the paths and addresses that code puts together, without running it."""

import ast
import posixpath

# `text += text` in cell after cell must not fill the memory.
_LONGEST = 4_000


class Strings:
    """The text that variables hold, as far as the cells so far show it."""

    def __init__(self) -> None:
        self.variables: dict[str, str | None] = {}

    def read(self, tree: ast.Module) -> list[tuple[ast.Call, list[str | None]]]:
        """Takes in the next cell. Gives each call, with the text of those arguments that are known."""
        calls = []
        for statement in tree.body:
            for node in ast.walk(statement):
                match node:
                    case ast.Assign(targets=[ast.Name(id=name)], value=value):
                        self.variables[name] = self.text(value)
                    case ast.Call(args=arguments, keywords=keywords):
                        given = [*arguments, *(keyword.value for keyword in keywords)]
                        calls.append((node, [self.text(each) for each in given]))
        return calls

    def text(self, node: ast.expr) -> str | None:
        match node:
            case ast.Constant(value=str(text)):
                return text
            case ast.Name(id=name):
                return self.variables.get(name)
            case ast.FormattedValue(value=value, conversion=-1, format_spec=None):
                return self.text(value)
            case ast.JoinedStr(values=parts):
                return self._joined(parts, "")
            case ast.BinOp(left=left, op=ast.Add() | ast.Div() as operator, right=right):
                return self._joined([left, right], "/" * isinstance(operator, ast.Div))
            case ast.Call(func=function, args=[_, *_] as parts):
                is_path = ast.unparse(function).endswith(("path.join", "Path"))
                return self._joined(parts, "/") if is_path else None
        return None

    def _joined(self, parts: list[ast.expr], separator: str) -> str | None:
        texts = [text for part in parts if (text := self.text(part)) is not None]
        if len(texts) < len(parts) or sum(map(len, texts)) > _LONGEST:
            return None
        return posixpath.join(*texts) if separator else "".join(texts)
