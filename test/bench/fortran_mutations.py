"""The faults that mutate_fortran.py plants, and the sites at which each really is a fault.

As in mutations.py, sites are found in the text alone, every rule errs towards leaving a site
alone, and the original call is taken to be right.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from csource import Call, Span, line_of
from fsource import (FORTRAN_SUFFIXES, Declaration, Scope, blank_fortran_comments, folded,
                     is_fixed_form, scopes, statements)
from mutations import PARAMETERS, Edit, squeezed
from survey import COMPLETIONS, FREES, MAKERS, STARTS, TRANSFERS

ROLES = {f"mpi_{name.lower()}": [*roles, "ierror"] for name, roles in {
    **PARAMETERS, "File_set_size": ["file", "offset"],
    "Type_get_extent": ["queried", "lower_bound", "offset"],
    "Type_create_hvector": ["blocks", "length", "offset", "old", "made"],
    "Type_create_resized": ["old", "lower_bound", "offset", "made"],
    "Get_address": ["location", "offset"],
}.items()}
INTEGER_DATATYPE, REAL_DATATYPE = r"mpi_integer[48]?", r"mpi_(?:real[48]?|double_precision)"


def mpi(procedures: str) -> str:
    return f"mpi_(?i:{procedures})"


def base(expression: str) -> str:
    """The variable that an expression is or indexes."""
    match = re.fullmatch(r"(\w+) *(?:\([^%]*\))?", expression)
    return match[1] if match else ""


class Codebase:
    """Nothing is resolved: variables that are spelled alike count as the same."""

    def __init__(self, sources: dict[Path, str]) -> None:
        self.sources = sources
        codes = {file: statements(source, is_fixed_form(file)) for file, source in sources.items()
                 if file.suffix in FORTRAN_SUFFIXES}
        self.scopes = {file: list(scopes(code)) for file, code in codes.items()}
        everything = "\n".join(codes.values())
        self.has_f08 = "mpi_f08" in everything
        self.values = defaultdict(set)
        for name, value in re.findall(r"\b(\w+) *= *(\w+)", everything):
            self.values[name].add(value)

    def in_modules(self, name: str) -> list[tuple[Path, Declaration]]:
        return [(file, scope.declarations[name]) for file, found in self.scopes.items()
                for scope in found if scope.is_a("module") and name in scope.declarations]


class Site:
    """One MPI call in its procedure."""

    def __init__(self, codebase: Codebase, file: Path, scope: Scope, call: Call) -> None:
        self.codebase, self.file, self.scope, self.call = codebase, file, scope, call
        self.arguments = dict(zip(ROLES[call.name], call.arguments))
        start, end = scope.code.rfind("\n", 0, call.span.start) + 1, call.span.end
        self.lead = scope.code[start:call.span.start]
        start += self.lead.rfind("call")
        self.statement = Span(start, end, scope.code[start:end])

    def __getitem__(self, role: str) -> str:
        return squeezed(self.arguments[role].text) if role in self.arguments else ""

    def stands_alone(self) -> bool:
        """Without a label or a logical `if`."""
        return self.lead.strip() == "call"

    def has_datatype(self, pattern: str) -> bool:
        values = self.codebase.values.get(self["type"], {self["type"]})
        return all(re.fullmatch(pattern, value) for value in values)

    def is_numeric(self) -> bool:
        return self.has_datatype(f"{INTEGER_DATATYPE}|{REAL_DATATYPE}")

    def on_handle(self, name: str, procedures: str) -> list[Call]:
        return [call for call in self.scope.calls(procedures)
                if any(base(argument.text) == name for argument in call.arguments)]

    def is_only_end(self, role: str, begins: str, ends: str) -> bool:
        """Whether a local is begun and ended here by turns, so no other end stands in for this."""
        name = base(self[role])
        if not self.scope.is_local(name):
            return False
        events = self.on_handle(name, mpi(f"{begins}|{ends}"))
        turns = "".join("e" if re.fullmatch(mpi(ends), call.name) else "b" for call in events)
        # An array's elements may be begun one by one and ended together.
        is_array = re.search(rf"\b{name} *\(", self.scope.body.text)
        return bool(re.fullmatch("b+e" if is_array else "(b+e)+", turns))


# An edit of the call's own file, or the file that it is in.
Mutation = Callable[[Site], list[Edit] | tuple[Path, list[Edit]] | None]
MUTATIONS: dict[str, Mutation] = {}


def mutation(function: Mutation) -> Mutation:
    MUTATIONS[function.__name__.replace("_", "-")] = function
    return function


def insertion(offset: int, text: str) -> Edit:
    return Span(offset, offset, ""), text


@mutation
def ierror_dropped(site: Site) -> list[Edit] | None:
    ierror = site.arguments["ierror"]
    comma = site.scope.code.rfind(",", 0, ierror.start)
    return None if site.codebase.has_f08 else [(Span(comma, comma + 1, ","), ""), (ierror, "")]


@mutation
def status_scalar(site: Site) -> list[Edit] | None:
    declared = site.scope.declarations.get(site["status"])
    if declared and "mpi_status_size" in declared.attributes + declared.entity:
        return [insertion(declared.type.start, "integer one_status; "),
                (site.arguments["status"], "one_status")]
    return None


@mutation
def count_eight_bytes(site: Site) -> list[Edit] | None:
    if not site["count"] or site.codebase.has_f08:
        return None
    count = site.arguments["count"]
    return [insertion(count.start, "int("), insertion(count.end, ", 8)")]


@mutation
def kind_dropped(site: Site) -> tuple[Path, list[Edit]] | None:
    name = site["offset"].rpartition("%")[2]
    here = site.scope.declarations.get(site["offset"])
    found = [(site.file, here)] if here else site.codebase.in_modules(name) if name else []
    if len(found) == 1 and re.fullmatch(r"integer.*(?:mpi_(?:offset|address)_kind|\b8)\W*",
                                        found[0][1].type.text):
        return found[0][0], [(found[0][1].type, "integer ")]
    return None


@mutation
def wrong_datatype(site: Site) -> list[Edit] | None:
    for pattern, other in (INTEGER_DATATYPE, "MPI_REAL"), (REAL_DATATYPE, "MPI_INTEGER"):
        if site.has_datatype(pattern):
            return [(site.arguments["type"], other)]
    return None


@mutation
def count_one_too_large(site: Site) -> list[Edit] | None:
    declared = site.scope.declarations.get(site["buffer"])
    if (site["count"] == "1" and site.is_numeric() and declared
            and "dimension" not in declared.attributes
            and re.match("integer|real|double *precision", declared.type.text)
            and not re.search(rf"\b{site['buffer']} *\(", site.scope.body.text)):
        return [(site.arguments["count"], "2")]
    return None


@mutation
def buffers_aliased(site: Site) -> list[Edit] | None:
    if site.call.name == "mpi_allreduce":
        return [(site.arguments["buffer"], site["result"])]
    return None


@mutation
def wait_removed(site: Site) -> list[Edit] | None:
    if site.is_only_end("completed", STARTS, COMPLETIONS) and not site.on_handle(
            base(site["completed"]), r"(?<=call )(?!mpi_)\w+"):
        return [(site.statement, "continue")]
    return None


@mutation
def free_removed(site: Site) -> list[Edit] | None:
    """Not in a main program, where few would mend it."""
    if site.is_only_end("freed", MAKERS, FREES) and not site.scope.is_a("program"):
        return [(site.statement, "continue")]
    return None


@mutation
def commit_removed(site: Site) -> list[Edit] | None:
    if not site["committed"]:
        return None
    events = [call for call in site.scope.calls(mpi(rf"Type_commit|{TRANSFERS}"))
              if site["committed"] in (squeezed(argument.text) for argument in call.arguments)]
    if events[0] == site.call and events[1:] and events[1].name != site.call.name:
        return [(site.statement, "continue")]
    return None


@mutation
def write_while_in_flight(site: Site) -> list[Edit] | None:
    if not (site["request"] and base(site["buffer"]) and site.stands_alone() and site.is_numeric()):
        return None
    declared = site.scope.declarations.get(base(site["buffer"]))
    if declared and (re.search(r"parameter|\( *in *\)", declared.attributes) or (
            "(" not in site["buffer"] and re.search(r"\* *\)", declared.attributes
                                                    + declared.entity))):
        return None  # It cannot be assigned to.
    return [insertion(site.call.span.end, f"; {site['buffer']} = 0")]


@mutation
def collective_under_rank_test(site: Site) -> list[Edit] | None:
    """Only outside every branch, as any flag may already have chosen among the ranks."""
    before = site.scope.code[site.scope.body.start:site.call.span.start]
    opened = re.findall(r"(?m)^[ \d]*(?:\w+ *: *)?(?:if *\(.*\) *then *$|select *\w+ *\()", before)
    if (not site["comm"] or site["tag"] or "self" in site["comm"] or not site.stands_alone()
            or len(opened) != len(re.findall(r"\bend *(?:if|select)\b", before))):
        return None
    ranks = [squeezed(call.arguments[1].text) for call in site.scope.calls("mpi_comm_rank")
             if call.span.start < site.call.span.start and len(call.arguments) == 3
             and squeezed(call.arguments[0].text) == site["comm"]]
    return [insertion(site.statement.start, f"if ({ranks[-1]} == 0) ")] if ranks else None


@mutation
def wildcard_in_send(site: Site) -> list[Edit] | None:
    return [(site.arguments["tag"], "MPI_ANY_TAG")] if site["dest"] else None


@dataclass(frozen=True)
class Mutant:
    kind: str
    file: Path
    edits: tuple[Edit, ...]  # In the order of the text.
    call_file: Path
    call_line: int

    def lines(self, source: str) -> list[tuple[int, str]]:
        """The edited file, each line with the number of the one that it comes from."""
        fixed = is_fixed_form(self.file)
        # What follows column 72 is a comment too, which an edit must not pull in.
        text = re.sub(r"(?m)(?<=^.{72}).+", lambda rest: " " * len(rest[0]) if fixed else rest[0],
                      blank_fortran_comments(source, fixed))
        for span, new in reversed(self.edits):
            line_ends = "\n" * text.count("\n", span.start, span.end)
            text = text[:span.start] + new + line_ends + text[span.end:]
        touched = self.touched(source)
        return [(number, line)
                for number, (old, new) in enumerate(zip(source.split("\n"), text.split("\n")), 1)
                for line in (folded(new.rstrip(), fixed) if number in touched else [old])]

    def touched(self, source: str) -> set[int]:
        return {line for span, _ in self.edits
                for line in range(line_of(source, span.start), line_of(source, span.end) + 1)}


def mutants(codebase: Codebase, kinds: list[str]) -> Iterator[Mutant]:
    sites = (Site(codebase, file, scope, call) for file, found in codebase.scopes.items()
             for scope in found for call in scope.calls("|".join(ROLES))
             if len(call.arguments) == len(ROLES[call.name]))
    seen = set()
    for site in sites:
        source = codebase.sources[site.file]
        # An empty message forgives any buffer and datatype.
        if ("call" not in site.lead or site["count"] == "0" or "=" in site["ierror"]
                or re.search("[#\t]", source[site.statement.start:site.statement.end])):
            continue
        for kind in kinds:
            result = MUTATIONS[kind](site) or []
            file, edits = result if isinstance(result, tuple) else (site.file, result)
            # Only a whole statement can be replaced across continuation lines.
            if edits and (file, *edits) not in seen and not any(
                    "\n" in codebase.sources[file][span.start:span.end] and span != site.statement
                    for span, _ in edits):
                seen.add((file, *edits))
                yield Mutant(kind, file, tuple(edits), site.file,
                             line_of(source, site.call.span.start))
