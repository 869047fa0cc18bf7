"""What a whole codebase's text tells: who calls whom, and which names hold ranks and handles.

Nothing is resolved. Functions, members and globals that are spelled alike count as the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from csource import Call, Function, blank_comments, blank_directives, functions

MPI = r"(?:\w+_)?MPI_"  # Projects wrap MPI under a prefix.
STARTS = r"I(?:[bsr]?send|recv|barrier|bcast|reduce|all\w+|gatherv?|scatterv?)|Start(?:all)?"
COMPLETIONS = r"Wait(?:all|any|some)?|Test(?:all|any|some)?|Request_free"
MAKERS = (r"Comm_(?:dup|split\w*|group)|Cart_sub|Group_(?:\w*(?:in|ex)cl|union|difference)"
          r"|File_(?:open|get_info)|\w+_create\w*|Win_allocate\w*"
          r"|Type_(?:contiguous|h?vector|h?indexed\w*|struct|dup)")
FREES = r"(?:Type|Comm|Group|Op|Info|Win)_free|File_close"
TRANSFERS = (r"I?[BbSsRr]?[Ss]end\w*|I?[Rr]ecv\w*|I?(?:[Bb]cast|[Rr]educe\w*|[Aa]ll(?!oc)\w+"
             r"|[Gg]atherv?|[Ss]catterv?|[Ss]can|[Ee]xscan)|Put|Get|Accumulate|Pack|Unpack"
             r"|File_(?:i?read\w*|i?write\w*|set_view)")
CAST = r"^\(\s*\w+\s*\*\s*\)\s*"
PATH = r"(?<![\w>.:])(?:\w+(?:->|\.))*"  # What may lead to a member.
CALL_DEPTH = 3


def name_in(expression: str) -> str:
    """The variable or last member that an expression is, points to or indexes."""
    text = re.sub(r"\s+|\.data\(\)|\[.*?\]+", "", re.sub(CAST, "", expression))
    match = re.fullmatch(r"[&*(]*(?:\w+\)*(?:->|\.))*([A-Za-z_]\w*)\)*(?:\+.*)?", text)
    return match[1] if match else ""


def mentions(text: str, names: Iterable[str]) -> bool:
    return not set(re.findall(r"\w+", text)).isdisjoint(names)


def procedure(call: Call) -> str:
    return call.name.rpartition("MPI_")[2]


@cache
def mpi_calls(function: Function) -> list[Call]:
    return function.calls(rf"{MPI}[A-Z][a-z]\w*") if "MPI_" in function.body.text else []


@cache
def other_calls(function: Function) -> list[Call]:
    return [call for call in function.calls(r"(?!(?:if|for|while|switch|return|sizeof)\b)\w+")
            if call not in mpi_calls(function)]


def calls_on(function: Function, procedures: str, names: Iterable[str] | None = None) -> list[Call]:
    """A function's calls to these MPI procedures: all, or those that get one of these names."""
    wanted = set(names or ()) - {""}
    return [call for call in mpi_calls(function) if re.fullmatch(procedures, procedure(call)) and (
        names is None or any(name_in(each.text) in wanted for each in call.arguments))]


def makings(function: Function, names: Iterable[str]) -> list[Call]:
    return [call for call in calls_on(function, MAKERS) if call.arguments
            and name_in(call.arguments[-1].text) in names]


@cache
def aliases(function: Function, name: str) -> frozenset[str]:
    """The name, and those that the function assigns it to or from."""
    if not name:
        return frozenset()
    pairs = [{name_in(left), name_in(right)} for left, right in re.findall(
        r"(?<!\w)(\w+(?:\[[^]=;]*\])?)\s*=(?!=)([^;,=]*)[;,]", function.body.text)]
    linked = {other for pair in pairs if name in pair for other in pair}
    return frozenset(other for other in linked | {name} if other and "NULL" not in other)


@cache
def is_local(function: Function, name: str) -> bool:
    if not name:
        return False
    statements = re.findall(rf"[;{{}}]([^;{{}}]*?)(?<![\w.])(?<!->){name}\b", function.body.text)
    return name in function.parameters or any(
        re.fullmatch(r"(?!return\b|else\b|delete\b|case\b)[\w:]+(?:<.*>|\s|\*)"
                     r"(?:[\w\s]*|(?:[^()]|\([^()]*\))*,)[\s*&]*", " ".join(text.split()) + " ")
        for text in statements)


def is_shared(function: Function, expression: str) -> bool:
    """Whether an expression is a global or a member."""
    name = name_in(expression)
    return bool(name) and (bool(re.search(rf"(?:->|\.)\s*{name}\b", expression))
                           or not is_local(function, name))


class Survey:
    def __init__(self, sources: dict[Path, str]) -> None:
        self.functions: dict[Path, list[Function]] = {}
        self.named: dict[str, list[Function]] = defaultdict(list)
        self.mentioning: dict[str, list[Function]] = defaultdict(list)
        self.synonyms: dict[str, set[str]] = defaultdict(set)  # By macros and typedefs.
        self.named_outside: set[str] = set()  # In macros and initialisers, which hide callers.
        for path, source in sources.items():
            self.read(path, blank_comments(source, literals_too=True))
        self.sizes = {name_in(variable) for _, _, variable in self.queries("size")} - {""}
        self.ranks = {name_in(variable) for _, _, variable in self.queries("rank")} - {""}
        # The communicators whose rank each name holds, and the names that outlive a function.
        self.ranks_in: dict[str, set[str]] = defaultdict(set)
        self.shared_ranks = set()
        for function, comm, variable in self.queries("rank"):
            name = name_in(variable)
            copies = re.findall(rf"({PATH}\w+)\s*=\s*{name}\s*;", function.body.text)
            for holder in [variable, *copies] if name else []:
                if is_shared(function, holder):
                    self.shared_ranks.add(name_in(holder))
                self.ranks_in[name_in(holder)] |= aliases(function, name_in(comm))
        self.ranks |= self.shared_ranks

    def read(self, path: Path, code: str) -> None:
        self.functions[path] = list(functions(blank_directives(code)))
        for function in self.functions[path]:
            self.named[function.name].append(function)
            for word in set(re.findall(r"\w+", function.body.text)):
                self.mentioning[word].append(function)
        for name, meaning in re.findall(r"#\s*define\s+(\w+)((?:\\\r?\n|.)*)", code):
            self.named_outside |= {name, *re.findall(r"\w+", meaning)}
            self.synonyms[name].add(meaning.strip())
        for meaning, name in re.findall(r"\btypedef\s+([\w ]+?)\s+(\w+)\s*;", code):
            self.synonyms[name].add(meaning)
        self.named_outside.update(re.findall(r"[=,{&]\s*(\w+)\s*(?=[,;}])", code))

    def queries(self, what: str) -> Iterator[tuple[Function, str, str]]:
        """Each call of MPI_Comm_rank or MPI_Comm_size, with its two arguments."""
        for word, users in self.mentioning.items():
            for function in users if word.endswith(f"MPI_Comm_{what}") else []:
                for call in calls_on(function, f"Comm_{what}"):
                    if len(call.arguments) == 2:
                        yield function, call.arguments[0].text, call.arguments[1].text

    def means(self, name: str, pattern: str, depth: int = 4) -> bool:
        """Whether a name matches, or stands for one that does in some configuration."""
        return bool(re.fullmatch(pattern, name)) or (depth > 0 and any(
            self.means(meaning, pattern, depth - 1) for meaning in self.synonyms.get(name, ())))

    def callers(self, function: Function) -> list[tuple[Function, Call]]:
        return [(caller, call) for caller in self.mentioning.get(function.name, [])
                for call in caller.calls(function.name)]

    def sharing(self, function: Function, expression: str) -> list[Function]:
        """The other functions that name the same global or member."""
        if not is_shared(function, expression):
            return []
        name = name_in(expression)
        return [other for other in self.mentioning.get(name, []) if other is not function and (
            not is_local(other, name) or re.search(rf"(?:->|\.)\s*{name}\b", other.body.text))]

    def handing_on(self, function: Function, procedures: str, name: str,
                   depth: int = CALL_DEPTH) -> list[Call]:
        """The calls to helpers that pass a variable on to one of these MPI procedures."""
        names = aliases(function, name)
        return [call for call in other_calls(function) if depth and any(
            self.reaches(callee, procedures, parameter, depth - 1)
            for index, argument in enumerate(call.arguments) if name_in(argument.text) in names
            for callee in self.named.get(call.name, [])
            for parameter in callee.parameters[index:index + 1])]

    def reaches(self, function: Function, procedures: str, name: str,
                depth: int = CALL_DEPTH) -> bool:
        return bool(calls_on(function, procedures, aliases(function, name))
                    or self.handing_on(function, procedures, name, depth))

    def elsewhere(self, function: Function, procedures: str, expression: str) -> bool:
        """Whether a helper, a caller or a sharer gives the variable to one of these procedures."""
        name = name_in(expression)
        if self.handing_on(function, procedures, name) or any(
                calls_on(other, procedures, aliases(other, name))
                for other in self.sharing(function, expression)):
            return True
        return name in function.parameters and any(
            self.reaches(caller, procedures, name_in(argument.text))
            for caller, call in self.callers(function)
            for argument in call.arguments[function.parameters.index(name):][:1])
