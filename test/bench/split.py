"""Turns a generated program into one file per function, and remembers where each line was."""

import re
from typing import NamedTuple

from csource import blank_comments, blank_directives, functions, line_of

HEADER, GLOBALS = "program.h", "globals.c"


class Line(NamedTuple):
    text: str
    origin: int | None  # Its number in the single file.


def split(source: str) -> dict[str, list[Line]]:
    """The files by name. As in programs.py, a function's head or a global must fill one line."""
    lines = [Line(text.removeprefix("static "), number)
             for number, text in enumerate(source.splitlines(), 1)]
    include = Line(f'#include "{HEADER}"', None)
    files, prototypes, outside = {}, [], set(lines)
    for function in functions(blank_directives(blank_comments(source, literals_too=True))):
        own = lines[line_of(source, function.head.start) - 1:line_of(source, function.body.end)]
        files[f"{function.name}.c"] = [include, *own]
        outside -= set(own)
        if function.name != "main":
            prototypes.append(own[0]._replace(text=own[0].text.removesuffix(" {") + ";"))
    rest = [line for line in lines if line in outside and line.text]
    variables = [line for line in rest if not line.text.startswith("#")]
    if variables:
        files[GLOBALS] = [include, *variables]
    files[HEADER] = [*(line for line in rest if line not in variables),
                     *(Line("extern " + re.sub(r"\s*=[^,;]*", "", text), origin)
                       for text, origin in variables), *prototypes]
    return files
