"""The faults that mutate.py plants, and the sites at which each really is a fault.

Sites are found in the text, apart from mpilint's own analysis, and every rule errs towards
leaving a site alone. The original call is taken to be right. No edit moves a line. harmless.py
has the rules by which the surroundings of a site excuse its edit.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from csource import Call, Function, Span, calls, line_of
from survey import (CAST, FREES, MAKERS, MPI, PATH, STARTS, TRANSFERS, Survey, aliases, calls_on,
                    is_local, is_shared, makings, mentions, mpi_calls, name_in, procedure)

_ROOTED = "buffer count type {} root comm"
_SEND, _RECEIVE = "buffer count type dest tag comm", "buffer count type source tag comm"
PARAMETERS = {name: roles.split() for names, roles in {
    "Send Ssend Rsend": _SEND, "Isend Issend": f"{_SEND} request",
    "Recv": f"{_RECEIVE} status", "Irecv": f"{_RECEIVE} request",
    "Sendrecv": "buffer count type dest tag inbox room inbox_type source inbox_tag comm status",
    "Barrier": "comm", "Bcast": _ROOTED.format(""),
    "Reduce": "buffer result count type op root comm",
    "Allreduce Scan Exscan": "buffer result count type op comm",
    "Gather": _ROOTED.format("per_rank share share_type"),
    "Gatherv": _ROOTED.format("gathered per_rank displacements share_type"),
    "Allgather Alltoall": "buffer count type per_rank share share_type comm",
    "Allgatherv": "buffer count type gathered per_rank displacements share_type comm",
    "Alltoallv": "sent counts starts type gathered per_rank displacements share_type comm",
    "File_read File_read_all File_write File_write_all": "file buffer count type status",
    "File_read_at File_read_at_all File_write_at File_write_at_all":
        "file offset buffer count type status",
    "File_set_view": "file offset etype filetype representation info",
    "File_seek": "file offset whence",
    "Wait": "completed status", "Waitall": "number completed status", "Type_commit": "committed",
    "Type_free Comm_free Group_free Op_free Info_free Win_free File_close": "freed",
}.items() for name in names.split()}

INTEGER_DATATYPE = r"MPI_(?:INT|LONG|LONG_LONG(?:_INT)?|UNSIGNED|INT(?:32|64)_T)"
REAL_DATATYPE = r"MPI_(?:DOUBLE|FLOAT|REAL)"
NUMBER_TYPE = r"(?:unsigned |long )*(?:u?int(?:\d+_t)?|long|double|float)"
SENDS, RECEIVES = "Send|Ssend|Rsend|Isend|Issend", "Recv|Irecv|Sendrecv"


@dataclass(frozen=True)
class Local:
    pointer: bool
    extent: str | None
    of_numbers: bool

    def is_number(self) -> bool:
        return self.of_numbers and not self.pointer and not self.extent


def squeezed(text: str) -> str:
    return re.sub(r"\s+", "", text)


def operand(text: str) -> str:
    return text if re.fullmatch(rf"{PATH}\w+", text) else f"({text})"


def is_statement(code: str, call: Call) -> bool:
    """Whether the call stands by itself in a block, so that statements may go on either side."""
    return (code[:call.span.start].rstrip().endswith((";", "{", "}"))
            and code[call.span.end:].lstrip().startswith(";"))


class Site:
    """One MPI call in its function. `code` is the file with comments and literals blanked."""

    def __init__(self, survey: Survey, function: Function, call: Call) -> None:
        self.survey, self.function, self.call = survey, function, call
        self.code, self.body = function.code, function.body
        self.name = procedure(call)
        self.arguments = dict(zip(PARAMETERS[self.name], call.arguments))

    @property
    def before(self) -> str:
        return self.code[self.body.start:self.call.span.start]

    @property
    def after(self) -> str:
        return self.code[self.call.span.end:self.body.end]

    def others(self, procedures: str) -> list["Site"]:
        return [Site(self.survey, self.function, call)
                for call in calls_on(self.function, procedures)]

    def __getitem__(self, role: str) -> str:
        """An argument without its pointer cast, or nothing if the call has no such role."""
        return re.sub(CAST, "", self.arguments[role].text) if role in self.arguments else ""

    def base(self, role: str) -> str:
        """The variable that an argument is, points to or indexes."""
        match = re.fullmatch(r"&?\s*(\w+)\s*(\[.*\]|\+.*)?", self[role])
        return match[1] if match else ""

    def local(self, name: str) -> Local | None:
        # Blanked comments are long runs of spaces, over which the pattern would backtrack.
        declarations = re.findall(
            r"(?<=[;{}])\s*(?:static |const )*(?!return|else|delete|goto)(\w+(?: long| int)*)"
            r"(?=[\s*])(?:[^;(){}]*,)?\s*(\**)\s*(?:restrict\s+)?"
            rf"\b{name}\s*(?:\[([^]]+)\])?\s*[=,;]",
            " ".join(self.before.split())) if name.isidentifier() else []
        if not declarations:
            return None
        type_name, stars, extent = declarations[-1]
        return Local(bool(stars), extent or None, self.survey.means(type_name, NUMBER_TYPE))

    def allocation(self, name: str) -> Span | None:
        """The size expression, with its surroundings, of the one allocation of `name` so far."""
        found = list(re.finditer(
            rf"(?<![\w>.]){name}\s*=([^;,]*(?:[Aa]lloc|\bnew\b)[^;]*);"
            rf"|\bcreate\s*\(\s*{name}\s*,([^;]*);|\bvector\s*<[^;]*>\s*{name}\s*(\([^;]*);",
            self.before)) if name.isidentifier() else []
        if len(found) != 1:
            return None
        group = found[0].lastindex or 0
        start, end = (self.body.start + offset for offset in found[0].span(group))
        return Span(start, end, found[0][group])

    def is_statement(self) -> bool:
        return is_statement(self.code, self.call)

    def is_numeric(self) -> bool:
        return self.survey.means(self["type"], f"{INTEGER_DATATYPE}|{REAL_DATATYPE}")

    def is_collective(self) -> bool:
        return bool(self["comm"]) and not self["tag"] and "SELF" not in self["comm"]

    def asked(self, query: str) -> list[str]:
        """The variables that MPI_Comm_rank or MPI_Comm_size filled for this communicator."""
        return [call.arguments[1].text.lstrip("& ")
                for call in calls(self.before, f"{MPI}Comm_{query}")
                if len(call.arguments) == 2 and call.arguments[0].text == self["comm"]]

    def is_chosen_by_rank(self) -> bool:
        """Whether a branch around the call can already have chosen among the ranks."""
        return any(mentions(branch.condition, self.survey.ranks)
                   or "rank" in branch.condition.lower()
                   for branch in self.function.around(self.call))

    @cached_property
    def own_rank(self) -> str | None:
        """The rank that the function has asked for, if every rank gets to the collective."""
        ranks = self.asked("rank") if self.is_collective() else []
        return ranks[-1] if ranks and not self.is_chosen_by_rank() else None

    @cached_property
    def global_rank(self) -> str | None:
        """Likewise a global or member that the file tests as a rank, and another function fills.

        It must be the rank in this communicator or in the world. One from elsewhere may be the
        same for all who take part, as a rank within the node is among the nodes' leaders.
        """
        if not self.is_collective() or self.is_chosen_by_rank():
            return None
        filled_here = {name_in(call.arguments[-1].text)
                       for call in calls_on(self.function, "Comm_rank")}
        for name in sorted(self.survey.shared_ranks - filled_here):
            comms = self.survey.ranks_in[name]
            if name_in(self["comm"]) in comms or all("COMM_WORLD" in comm for comm in comms):
                for rank in rank_tests(self.survey, self.code, name):
                    if self.can_name(rank):
                        return rank
        return None

    def can_name(self, shared: str) -> bool:
        """Whether a global or member is in reach, and not through a local that may be unset."""
        owner = re.split(r"\W", shared)[0]
        return is_shared(self.function, shared) and (
            not is_local(self.function, owner) or owner in self.function.parameters
            or bool(re.search(rf"\b{owner}(?:->|\.)", self.before)))

    def on_handle(self, role: str, procedures: str) -> list[Call]:
        """The function's calls to these MPI procedures that get the same request or handle."""
        return calls_on(self.function, procedures, aliases(self.function, name_in(self[role])))


@cache
def rank_tests(survey: Survey, code: str, name: str) -> list[str]:
    """The spellings in which a file compares a global or member with zero, commonest first."""
    test = rf"({PATH}{name})\s*[=!]=\s*0\b|!\s*({PATH}{name})\s*\)"
    spellings = {compared or negated for function in survey.mentioning[name]
                 if function.code is code
                 for compared, negated in re.findall(test, function.body.text)
                 if is_shared(function, compared or negated)}
    # What is indexed is a pointer that is tested for null.
    return sorted((each for each in sorted(spellings) if f"{each}[" not in code),
                  key=lambda each: -len(re.findall(rf"(?<![\w>.]){re.escape(each)}\b", code)))


Edit = tuple[Span, str]
Mutation = Callable[[Site], Edit | list[Edit] | None]
MUTATIONS: dict[str, Mutation] = {}


def mutation(function: Mutation) -> Mutation:
    MUTATIONS[function.__name__.replace("_", "-")] = function
    return function


def removal(site: Site) -> Edit:
    return site.call.span, "(void)0" if site.is_statement() else "MPI_SUCCESS"


def preceded_by(call: Call, text: str) -> Edit:
    return Span(call.span.start, call.span.start, ""), f"{text} "


def followed_by(site: Site, statement: str) -> Edit:
    return Span(site.call.span.end, site.call.span.end, ""), f"; {statement}"


@mutation
def address_dropped(site: Site) -> Edit | None:
    local = site.local(site.base("buffer"))
    if site["buffer"] == f"&{site.base('buffer')}" and local and local.is_number():
        return site.arguments["buffer"], site.base("buffer")
    return None


@mutation
def address_added(site: Site) -> Edit | None:
    name = site["buffer"].removesuffix(".data()")
    local = site.local(name)
    if (local and local.pointer and not local.extent) or (
            name != site["buffer"] and name.isidentifier()):
        return site.arguments["buffer"], f"&{name}"
    return None


@mutation
def count_from_file_size(site: Site) -> Edit | None:
    if not (site["file"] and site["count"] and site.is_statement()):
        return None
    arguments = ("(int)whole_file" if role == "count" else span.text
                 for role, span in site.arguments.items())
    return site.call.span, (f"{{ MPI_Offset whole_file; MPI_File_get_size({site['file']}, "
                            f"&whole_file); {site.call.name}({', '.join(arguments)}); }}")


def offset_cast(site: Site, type_name: str) -> Edit | None:
    if re.search("[a-z]", site["offset"]) and not re.search(r"\bint\b", site["offset"]):
        return site.arguments["offset"], f"({type_name})({site['offset']})"
    return None


@mutation
def offset_narrowed(site: Site) -> Edit | None:
    return offset_cast(site, "int")


@mutation
def offset_unsigned(site: Site) -> Edit | None:
    return offset_cast(site, "unsigned")


@mutation
def count_one_too_large(site: Site) -> Edit | None:
    name, count = site.base("buffer"), squeezed(site["count"])
    local, allocation = site.local(name), site.allocation(name)
    if not (count and site.is_numeric() and site["buffer"] in (name, f"&{name}")):
        return None
    if allocation:
        exact = re.search(rf"[\[(,]{re.escape(count)}(\]|,\w*MEMORY|,\"|\*sizeof\(\w+\)\))"
                          rf"|^{re.escape(count)},\"", squeezed(allocation.text)) is not None
    else:
        exact = local is not None and count == ("1" if local.is_number() else local.extent)
    larger = str(int(count) + 1) if count.isdigit() else f"{site['count']} + 1"
    return (site.arguments["count"], larger) if exact else None


def resized_per_rank_array(site: Site, length: str) -> Edit | None:
    allocation = site.allocation(site["per_rank"].removesuffix(".data()"))
    if not allocation:
        return None
    # A local that this function did not fill may be the size of anything.
    sizes = [size for size in re.finditer(rf"{PATH}(\w+)\b", allocation.text)
             if size[0] in site.asked("size")
             or (size[1] in site.survey.sizes and is_shared(site.function, size[0]))]
    if len(sizes) != 1:
        return None
    start, end = (allocation.start + offset for offset in sizes[0].span())
    return Span(start, end, sizes[0][0]), length


@mutation
def allocation_without_process_count(site: Site) -> Edit | None:
    return resized_per_rank_array(site, "1")


@mutation
def allocation_for_fixed_process_count(site: Site) -> Edit | None:
    return resized_per_rank_array(site, "64")


@mutation
def rank_narrowed(site: Site) -> Edit | None:
    if re.search("[a-z]", site["dest"]):
        return site.arguments["dest"], f"(short)({site['dest']})"
    return None


@mutation
def wrong_datatype(site: Site) -> Edit | None:
    if not site.is_numeric():
        return None
    is_real = site.survey.means(site["type"], REAL_DATATYPE)
    return site.arguments["type"], "MPI_INT" if is_real else "MPI_FLOAT"


@mutation
def buffers_aliased(site: Site) -> Edit | None:
    if site["result"] and not site["root"] and "++" not in site["result"]:
        return site.arguments["buffer"], site["result"]
    return None


@mutation
def wildcard_in_send(site: Site) -> Edit | None:
    return (site.arguments["tag"], "MPI_ANY_TAG") if site["dest"] else None


@mutation
def tag_changed(site: Site) -> Edit | None:
    """On the receiving side, where no wildcard can make up for it."""
    role = "inbox_tag" if site["inbox_tag"] else "tag"
    tag = site[role]
    if (not site["source"] or "PROC_NULL" in site["source"] or "ANY_TAG" in tag
            or re.search(rf"\b{re.escape(tag)}\s*=\s*\w*ANY_TAG", site.code)
            or calls_on(site.function, "Cancel")):
        return None
    return site.arguments[role], f"{operand(tag)} + 1"


@mutation
def receive_count_halved(site: Site) -> Edit | None:
    """The message fills the buffer: its count is probed, or spelled as the matching send's."""
    def message(each: Site) -> list[str]:
        return [squeezed(each[role]) for role in ("count", "type", "tag")]

    if site.name not in ("Recv", "Irecv"):
        return None
    probed = calls_on(site.function, "Probe|Iprobe") and any(
        call.span.start < site.call.span.start
        for call in calls_on(site.function, "Get_count", [site["count"]]))
    if probed or message(site) in map(message, site.others(SENDS)):
        return site.arguments["count"], f"{operand(site['count'])} / 2"
    return None


def is_symmetric_exchange(send: Site, source: str) -> bool:
    """Whether whoever is sent to sends too, so that the senders form a cycle."""
    function = send.function
    peers = [re.escape(squeezed(peer)) for peer in (send["dest"], source)]
    for branch in function.around(send.call):
        if mentions(branch.condition, send.survey.ranks) and not re.fullmatch(
                rf"(?:{'|'.join(peers)})[!=]={PATH}\w+", squeezed(branch.condition)):
            return False
    if any(function.in_opposite_arms(send.call, call) for call in calls_on(function, RECEIVES)):
        return False
    # A chain that ends in MPI_PROC_NULL only gets slower.
    return squeezed(send["dest"]) == squeezed(source) or not re.search("PROC_NULL|Cart_shift",
                                                                       send.code)


@mutation
def send_first(site: Site) -> Edit | list[Edit] | None:
    """Every rank is then in a blocking send, which ends only if MPI happens to buffer it."""
    if site.name == "Sendrecv" and site.is_statement():
        prefix = site.call.name.removesuffix("Sendrecv")
        texts = [each.text for each in site.call.arguments]
        if is_symmetric_exchange(site, site["source"]) and site["room"] != "0":
            return site.call.span, (f"{prefix}Send({', '.join([*texts[:5], site['comm']])}); "
                                    f"{prefix}Recv({', '.join(texts[5:])})")
    later = [call for call in mpi_calls(site.function) if call.span.start > site.call.span.start]
    if site.name != "Irecv" or not later or procedure(later[0]) not in ("Send", "Ssend"):
        return None
    send = Site(site.survey, site.function, later[0])
    changed = re.findall(r"(\w+)\s*(?:[-+*/]?=(?!=)|\+\+|--)",
                         site.code[site.call.span.start:send.call.span.end])
    if (site.is_statement() and send.is_statement() and not mentions(site.call.span.text, changed)
            and site.function.around(site.call) == site.function.around(send.call)
            and all(site[role] == send[role] for role in ("tag", "comm"))
            and is_symmetric_exchange(send, site["source"])):
        return [removal(site), followed_by(send, site.call.span.text)]
    return None


def starts_here(site: Site) -> bool:
    return bool(site.on_handle("completed", STARTS))


def starts_elsewhere(site: Site) -> bool:
    return bool(site["completed"]) and site.survey.elsewhere(site.function, STARTS,
                                                             site["completed"])


@mutation
def wait_removed(site: Site) -> Edit | None:
    return removal(site) if starts_here(site) else None


@mutation
def distant_wait_removed(site: Site) -> Edit | None:
    return removal(site) if not starts_here(site) and starts_elsewhere(site) else None


@mutation
def waitall_one_short(site: Site) -> Edit | None:
    """Where requests are set to null, the last one may never be started."""
    if site["number"] and "REQUEST_NULL" not in site.body.text and (
            starts_here(site) or starts_elsewhere(site)):
        return site.arguments["number"], f"{operand(site['number'])} - 1"
    return None


@mutation
def write_while_in_flight(site: Site) -> Edit | None:
    buffer = site["buffer"]
    if not (site["request"] and site.is_statement() and site.is_numeric()) or "++" in buffer:
        return None
    # With a computed request slot, the statement may have stepped the buffer's index too.
    if any(index in re.findall(r"\w+", buffer) for index in re.findall(r"(\w+)\+\+",
                                                                       site["request"])):
        return None
    return followed_by(site, f"{buffer[1:]} = 0" if buffer[0] == "&" else f"({buffer})[0] = 0")


def frees_a_local_once(site: Site) -> bool:
    handle = site.base("freed")
    return (site["freed"] == f"&{handle}" and site.local(handle) is not None
            and len(site.on_handle("freed", FREES)) == 1)


def made_here(site: Site) -> list[Call]:
    return makings(site.function, aliases(site.function, name_in(site["freed"])))


@mutation
def free_removed(site: Site) -> Edit | None:
    return removal(site) if made_here(site) else None


@mutation
def distant_free_removed(site: Site) -> Edit | None:
    if site["freed"] and not made_here(site) and site.survey.elsewhere(site.function, MAKERS,
                                                                       site["freed"]):
        return removal(site)
    return None


@mutation
def freed_twice(site: Site) -> Edit | None:
    if frees_a_local_once(site) and site.is_statement():
        return followed_by(site, site.call.span.text)
    return None


@mutation
def freed_before_last_use(site: Site) -> list[Edit] | None:
    """A free sets the handle to null, and the use, maybe in a helper, then gets that."""
    if not frees_a_local_once(site):
        return None
    handle, using = site.base("freed"), f"{TRANSFERS}|Barrier|Comm_(?:rank|size|create)|Group_incl"
    uses = [call for call in [*calls_on(site.function, using),
                              *site.survey.handing_on(site.function, using, handle)]
            if call.span.start < site.call.span.start
            and any(argument.text == handle for argument in call.arguments)]
    last = max(uses, key=lambda call: call.span.start, default=None)
    if last and is_statement(site.code, last):
        return [preceded_by(last, f"{site.call.span.text};"), removal(site)]
    return None


def transfers_here(site: Site) -> bool:
    return any(call.span.start > site.call.span.start
               for call in site.on_handle("committed", TRANSFERS))


@mutation
def commit_removed(site: Site) -> Edit | None:
    return removal(site) if transfers_here(site) else None


@mutation
def distant_commit_removed(site: Site) -> Edit | None:
    if site["committed"] and not transfers_here(site) and site.survey.elsewhere(
            site.function, TRANSFERS, site["committed"]):
        return removal(site)
    return None


def on_rank_zero(site: Site, rank: str) -> Edit | list[Edit]:
    if site.is_statement():
        return preceded_by(site.call, f"if ({rank} == 0)")
    end = Span(site.call.span.end, site.call.span.end, "")
    return [preceded_by(site.call, f"({rank} == 0 ?"), (end, " : MPI_SUCCESS)")]


@mutation
def collective_under_rank_test(site: Site) -> Edit | list[Edit] | None:
    return on_rank_zero(site, site.own_rank) if site.own_rank else None


@mutation
def collective_under_global_rank(site: Site) -> Edit | list[Edit] | None:
    return on_rank_zero(site, site.global_rank) if site.global_rank else None


@mutation
def return_before_collective(site: Site) -> Edit | None:
    if site.is_statement() and (rank := site.own_rank or site.global_rank):
        result = " 0" if re.search(r"\breturn\s*[^;\s]", site.body.text) else ""
        return preceded_by(site.call, f"if ({rank} == 1) return{result};")
    return None


@mutation
def own_rank_as_root(site: Site) -> Edit | None:
    if site["root"] == "0" and (rank := site.own_rank or site.global_rank):
        return site.arguments["root"], rank
    return None


@dataclass(frozen=True)
class Mutant:
    kind: str
    edits: tuple[Edit, ...]  # In the order of the text.
    site: Site = field(compare=False)

    @property
    def call_line(self) -> int:
        return line_of(self.site.code, self.site.call.span.start)

    def applied_to(self, source: str) -> str:
        for span, text in reversed(self.edits):
            line_ends = "".join(re.findall(r"\r?\n", source[span.start:span.end]))
            source = (source[:span.start] + re.sub(r"\s*\n\s*", " ", text) + line_ends
                      + source[span.end:])
        return source


def mutants(survey: Survey, file: Path, source: str, kinds: list[str]) -> Iterator[Mutant]:
    seen = set()
    for function in survey.functions[file]:
        for call in calls_on(function, "|".join(PARAMETERS)):
            site = Site(survey, function, call)
            if (len(call.arguments) != len(PARAMETERS[site.name])
                    or "#" in source[call.span.start:call.span.end]):
                continue
            if site["count"] == "0":  # An empty message forgives any buffer and datatype.
                continue
            for kind in kinds:
                edits = MUTATIONS[kind](site) or []
                mutant = Mutant(kind, tuple(edits) if isinstance(edits, list) else (edits,), site)
                if edits and mutant not in seen:
                    seen.add(mutant)
                    yield mutant
