"""Just enough reading of C and C++ text to blank comments and to find functions and calls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_COMMENT_OR_LITERAL = re.compile(
    r"""//(?:\\\n|[^\n])*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
_BRACKET_OR_COMMA = re.compile(r"[][(){},]")
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:\\\r?\n|[^\n])*)", re.MULTILINE)
_CONTROL = re.compile(r"\s*\b(?:(if|for|while|switch)\s*\(|do\b)")
_ELSE = re.compile(r"\s*else\b")
_DELIMITER = re.compile(r"[;{}]")
_DELIMITER_OR_PARENTHESIS = re.compile(r"[;{}(]")


def read_source(path: Path) -> str:
    """Latin-1 maps bytes to characters one to one, so any file is written back as it was."""
    return path.read_bytes().decode("latin-1")


def write_source(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode("latin-1"))


def blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def blank_comments(text: str, literals_too: bool = False) -> str:
    """Keeps every line and column in its place."""
    def replace(match: re.Match[str]) -> str:
        if match[0][0] == "/":
            return blank(match[0])
        return match[0][0] + blank(match[0][1:-1]) + match[0][-1] if literals_too else match[0]
    return _COMMENT_OR_LITERAL.sub(replace, text)


def blank_directives(code: str) -> str:
    """Also blanks `#if 0`, and all but one of the alternatives that open or close a bracket."""
    kept, position = [], 0
    conditionals: list[tuple[int, bool]] = []  # Where the open branch starts, and if it is dropped.
    for match in _DIRECTIVE.finditer(code):
        text = code[position:match.start()]
        kept += [blank(text) if any(dropped for _, dropped in conditionals) else text,
                 blank(match[0])]
        position = match.end()
        if match[1].startswith("if"):
            conditionals.append((len(kept), match[2].strip() == "0"))
        elif match[1].startswith("el") and conditionals:
            start = conditionals[-1][0]
            so_far = "".join(kept[start:])
            conditionals[-1] = start, any(so_far.count(pair[0]) != so_far.count(pair[1])
                                          for pair in ("{}", "()"))
        elif match[1] == "endif" and conditionals:
            conditionals.pop()
    return "".join(kept) + code[position:]


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


def trimmed(code: str, start: int, end: int) -> Span:
    text = code[start:end]
    start += len(text) - len(text.lstrip())
    return Span(start, start + len(text.strip()), text.strip())


def bracketed(code: str, opening: int) -> tuple[list[Span], int]:
    """The comma-separated parts inside the bracket at `opening`, and the offset after it."""
    parts, depth, start = [], 0, opening + 1
    for match in _BRACKET_OR_COMMA.finditer(code, opening):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        if depth == 0 or (depth == 1 and match[0] == ","):
            parts.append(trimmed(code, start, match.start()))
            start = match.end()
        if depth == 0:
            return parts, match.end()
    return [], len(code)


@dataclass(frozen=True)
class Call:
    name: str
    span: Span
    arguments: list[Span]


def calls(code: str, name: str, start: int = 0, end: int | None = None) -> Iterator[Call]:
    """The calls whose name matches a regular expression, in code without comments or literals."""
    pattern = re.compile(rf"\b({name})\s*\(")
    for match in pattern.finditer(code, start, len(code) if end is None else end):
        arguments, after = bracketed(code, match.end() - 1)
        yield Call(match[1], trimmed(code, match.start(), after), arguments)


def statement_end(code: str, position: int) -> int:
    while control := _CONTROL.match(code, position):
        if not control[1]:
            return statement_end(code, statement_end(code, control.end()))
        position = statement_end(code, bracketed(code, control.end() - 1)[1])
        otherwise = _ELSE.match(code, position) if control[1] == "if" else None
        if not otherwise:
            return position
        position = otherwise.end()
    while match := _DELIMITER_OR_PARENTHESIS.search(code, position):
        if match[0] in ";}":
            return match.end() if match[0] == ";" else match.start()
        position = bracketed(code, match.start())[1]
        if match[0] == "{":
            return position
    return len(code)


@dataclass(frozen=True)
class Branch:
    """What a control statement governs. An `else` has the `origin` and `condition` of its `if`."""

    keyword: str
    origin: int
    condition: str
    body: Span

    def holds(self, call: Call) -> bool:
        return self.body.start <= call.span.start < self.body.end

    def is_loop(self) -> bool:
        return self.keyword in ("for", "while", "do")


@dataclass(frozen=True, eq=False)
class Function:
    """A definition. All offsets count from the start of `code`, which is its whole file."""

    code: str
    name: str
    head: Span
    parameters: list[str]
    body: Span

    def calls(self, name: str) -> list[Call]:
        return list(calls(self.code, name, self.body.start, self.body.end))

    @cached_property
    def branches(self) -> list[Branch]:
        code, found = self.code, []
        for keyword in re.finditer(r"\b(?:(if|for|while|switch)\s*\(|do\b)", self.body.text):
            origin, opened = (self.body.start + offset for offset in keyword.span())
            start = bracketed(code, opened - 1)[1] if keyword[1] else opened
            condition, end = code[opened:start - 1].strip(), statement_end(code, start)
            found.append(Branch(keyword[1] or "do", origin, condition, trimmed(code, start, end)))
            if keyword[1] == "if" and (otherwise := _ELSE.match(code, end)):
                body = trimmed(code, otherwise.end(), statement_end(code, otherwise.end()))
                found.append(Branch("else", origin, condition, body))
        return found

    def around(self, call: Call) -> list[Branch]:
        """Outermost first."""
        return [branch for branch in self.branches if branch.holds(call)]

    def in_opposite_arms(self, one: Call, other: Call) -> bool:
        return any(a.origin == b.origin and a.keyword != b.keyword
                   for a in self.around(one) for b in self.around(other))


def declarator(head: str) -> Call | None:
    """The name and parameters in a function's head, past any macro and before any initialiser."""
    head = re.split(r"(?<=\))\s*:(?!:)", head)[0]
    last = None
    for call in calls(head, r"(?!noexcept|throw|__attribute__)\w+"):
        if not last or call.span.start >= last.span.end:
            last = call
    return last


def functions(code: str) -> Iterator[Function]:
    """The definitions in code without comments, literals or directives."""
    position = previous_end = 0
    while match := _DELIMITER.search(code, position):
        head, position = trimmed(code, position, match.start()), match.end()
        if match[0] != "{" or ("(" not in head.text and re.search(
                r"\b(?:namespace|class|struct|union|extern)\b[^=]*$", head.text)):
            continue
        # In the old style, the parameters' declarations stand between the head and the body.
        head = head if head.text else trimmed(code, previous_end, match.start())
        position = previous_end = bracketed(code, match.start())[1]
        # Statements at the top level belong to a function in the file that includes this one.
        if "(" in head.text and not head.text.endswith("=") and not _CONTROL.search(head.text):
            named = declarator(head.text)
            parameters = [re.findall(r"\w+|^", re.split(r"[=[]", part.text)[0])[-1]
                          for part in (named.arguments if named else [])]
            tilde = "~" if named and head.text[:named.span.start].endswith("~") else ""
            yield Function(code, tilde + named.name if named else "operator", head, parameters,
                           trimmed(code, match.start(), position))
