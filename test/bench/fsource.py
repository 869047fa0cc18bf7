"""Just enough reading of Fortran text to find statements, procedures and declarations."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from csource import Call, Span, blank, bracketed, calls, trimmed

FORTRAN_SUFFIXES = (".f", ".F", ".f90", ".F90")
_DECLARATION = re.compile(
    r"^ *((?:integer|real|double *precision|double *complex|complex|logical|character|type(?= *\())"
    r"\b *(?:\* *\d+|\((?:[^()\n]|\([^()\n]*\))*\))?)(.*?::)? *([a-z].*)", re.MULTILINE)
_SCOPE_END = re.compile(
    r"^[ \d]*(?:contains|end(?: *(?:subroutine|function|program|module)\b.*)?) *$", re.MULTILINE)


def is_fixed_form(path: Path) -> bool:
    return path.suffix.lower() == ".f"


def blank_fortran_comments(text: str, fixed: bool, literals_too: bool = False) -> str:
    """Keeps every line and column in its place."""
    def replace(match: re.Match[str]) -> str:
        if not match["literal"]:
            return blank(match[0])
        return match[0][0] + blank(match[0][1:-1]) + match[0][-1] if literals_too else match[0]
    comment = r"^[Cc*].*|(?<!^ {5})!.*" if fixed else "!.*"
    return re.sub(rf"""{comment}|(?P<literal>"[^"\n]*"|'[^'\n]*')""", replace, text, flags=re.M)


def statements(source: str, fixed: bool) -> str:
    """The code in lower case, with a line for each statement and every offset in its place."""
    def blanked(pattern: str, text: str) -> str:
        return re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.M)

    code = blanked(r"^#.*|\r", blank_fortran_comments(source, fixed, literals_too=True).lower())
    if fixed:
        code = blanked(r"\n(?: *\n)* {5}[^\s0]", blanked(r"(?<=^.{72}).+", code))
    else:
        code = blanked(r"& *\n\s*&?", code)
    return code.replace(";", "\n")


def folded(line: str, fixed: bool) -> list[str]:
    """One line as several, if it is too long for its source form."""
    if len(line) <= (72 if fixed else 132):
        return [line]
    if fixed:
        return [line[:72], *folded(f"     &{line[72:]}", fixed)]
    return [f"{line[:120]}&", *folded(f"&{line[120:]}", fixed)]


@dataclass(frozen=True)
class Declaration:
    type: Span
    attributes: str
    entity: str  # With its shape and initial value.


@dataclass(frozen=True, eq=False)
class Scope:
    """What stands before an `end` or `contains`. Offsets count from the start of `code`."""

    code: str
    body: Span

    def calls(self, name: str) -> list[Call]:
        return list(calls(self.code, name, self.body.start, self.body.end))

    def is_a(self, keyword: str) -> bool:
        return bool(re.match(rf"{keyword} ", self.body.text))

    @cached_property
    def declarations(self) -> dict[str, Declaration]:
        found = {}
        for match in _DECLARATION.finditer(self.code, self.body.start, self.body.end):
            for entity in bracketed(f"({match[3]})", 0)[0]:
                found[re.split(r"\W", entity.text)[0]] = Declaration(
                    trimmed(self.code, *match.span(1)), match[2] or "", entity.text)
        return found

    def is_local(self, name: str) -> bool:
        """Whether nothing outside one call of the procedure can reach the variable."""
        declared = self.declarations.get(name)
        return (declared is not None and "=" not in declared.entity
                and not re.search("save|pointer", declared.attributes)
                and not self.body.text.endswith("contains") and not re.search(
                    rf"^ *save *$|^(?:.*\b(?:subroutine|function)| *(?:common|save|entry))\b"
                    rf".*\b{name}\b", self.body.text, re.M))


def scopes(code: str) -> Iterator[Scope]:
    code = re.sub(r"(?ms)^ *(?:abstract +)?interface\b.*?^ *end *interface",
                  lambda match: blank(match[0]), code)
    ends = [0, *(match.end() for match in _SCOPE_END.finditer(code)), len(code)]
    return (Scope(code, trimmed(code, start, end)) for start, end in itertools.pairwise(ends))
