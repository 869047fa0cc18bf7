"""Small random MPI programs, correct or with one fault between ranks, by construction.

A program is a few phases. Each phase is a communication pattern that is complete in itself and
right for any number of processes; in a faulty program one phase has one mistake. Its spread
form does the same with as much as possible in functions of their own.
"""

import random
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

CAPACITY = 16  # The most elements a message holds.
ELEMENTS = {"int": "MPI_INT", "long": "MPI_LONG", "float": "MPI_FLOAT", "double": "MPI_DOUBLE"}
IGNORE = "MPI_STATUS_IGNORE"


@dataclass(frozen=True)
class Program:
    source: str
    fault: str | None
    fewest_processes: int


def block(head: str, *body: str) -> str:
    inner = textwrap.indent("\n".join(filter(None, body)), "  ")
    return f"{head} {{\n{inner}\n}}".lstrip()


def either(condition: str, then: list[str], otherwise: list[str]) -> str:
    return f"{block(f'if ({condition})', *then)} {block('else', *otherwise)}"


class Phase:
    """Spells a phase's calls, which see `comm`, `rank`, `size`, `n`, `out` and `in`."""

    def __init__(self, rng: random.Random, tag: int, fault: str | None) -> None:
        self.rng, self.tag, self.fault = rng, tag, fault
        self.element = rng.choice(sorted(ELEMENTS))
        self.datatype = ELEMENTS[self.element]
        self.data = f"n, {self.datatype}"
        self.root = rng.choice(["0", "0", "size - 1", "size / 2"])
        self.op = rng.choice(["MPI_SUM", "MPI_MAX"])

    def unless(self, fault: str, right: str, wrong: str) -> str:
        return wrong if self.fault == fault else right

    def sending(self, peer: str, tag: int = 0) -> str:
        return f"out, {self.data}, {peer}, {self.tag + tag}"

    def receiving(self, peer: str, tag: int = 0, buffer: str = "in") -> str:
        count = self.unless("short receive", "n", "n - 1")
        tag += 5 if self.fault == "wrong tag" else 0
        return f"{buffer}, {count}, {self.datatype}, {peer}, {self.tag + tag}"

    def send(self, peer: str, tag: int = 0) -> str:
        return f"MPI_Send({self.sending(peer, tag)}, comm);"

    def receive(self, peer: str, tag: int = 0, status: str = IGNORE) -> str:
        return f"MPI_Recv({self.receiving(peer, tag)}, comm, {status});"

    def exchange(self, to: str, source: str, tag: int = 0) -> str:
        return (f"MPI_Sendrecv({self.sending(to, tag)}, {self.receiving(source, tag)}, "
                f"comm, {IGNORE});")

    def start_send(self, peer: str, request: str, tag: int = 0) -> str:
        return f"MPI_Isend({self.sending(peer, tag)}, comm, &{request});"

    def start_receive(self, peer: str, request: str, tag: int = 0, buffer: str = "in") -> str:
        return f"MPI_Irecv({self.receiving(peer, tag, buffer)}, comm, &{request});"

    def some_ranks(self) -> str:
        return self.rng.choice(["rank == 0", "rank != 0", "rank % 2 == 0", "rank < size - 1",
                                "rank < size / 2", "rank < 2"])

    def collective(self, name: str, root: str = "", op: str = "", count: str = "n") -> str:
        root, op, data = root or self.root, op or self.op, f"{count}, {self.datatype}"
        arguments = {"Barrier": "", "Bcast": f"out, {data}, {root}, ",
                     "Reduce": f"out, in, {data}, {op}, {root}, ",
                     "Allreduce": f"out, in, {data}, {op}, ", "Scan": f"out, in, {data}, {op}, ",
                     "Gather": f"out, {data}, all, {data}, {root}, ",
                     "Scatter": f"all, {data}, in, {data}, {root}, ",
                     "Allgather": f"out, {data}, all, {data}, "}
        return f"MPI_{name}({arguments[name]}comm);"


Pattern = Callable[[Phase], list[str]]
PATTERNS: dict[Pattern, tuple[str, ...]] = {}
MISMATCHES = ("wrong tag", "short receive")
COLLECTIVES = ("Barrier", "Bcast", "Reduce", "Allreduce", "Scan", "Gather", "Scatter", "Allgather")
RING = "int right = (rank + 1) % size, left = (rank + size - 1) % size;"


def pattern(*faults: str) -> Callable[[Pattern], Pattern]:
    def register(function: Pattern) -> Pattern:
        PATTERNS[function] = faults
        return function
    return register


@pattern("all send first", "all receive first", "wrong peer", *MISMATCHES)
def ring(p: Phase) -> list[str]:
    source = p.unless("wrong peer", "left", "right")
    pair = [p.send("right"), p.receive(source)]
    if p.fault in ("all send first", "all receive first"):
        return [RING, block("if (size > 1)", *(pair if "send" in p.fault else pair[::-1]))]
    if p.rng.random() < 0.4:
        return [RING, p.exchange("right", source)]
    first = p.rng.choice(["rank % 2 == 0", "rank == 0"])
    return [RING, block("if (size > 1)", either(first, pair, pair[::-1]))]


@pattern("wait before send", "wrong peer", *MISMATCHES)
def nonblocking_ring(p: Phase) -> list[str]:
    start = p.start_receive(p.unless("wrong peer", "left", "right"), "request")
    rest = [p.send("right"), f"MPI_Wait(&request, {IGNORE});"]
    return [RING, "MPI_Request request;", start,
            *(rest[::-1] if p.fault == "wait before send" else rest)]


@pattern("send never received", "receive never sent", *MISMATCHES)
def pipeline(p: Phase) -> list[str]:
    return [block(f"if (rank > {p.unless('send never received', '0', '1')})",
                  p.receive("rank - 1")),
            block(f"if (rank < size - {p.unless('receive never sent', '1', '2')})",
                  p.send("rank + 1"))]


@pattern("all send first", "messages out of order", *MISMATCHES)
def pairs(p: Phase) -> list[str]:
    sends = [p.send("partner"), p.send("partner", 1)]
    receives = [p.receive("partner"), p.receive("partner", 1)]
    if p.fault == "messages out of order":
        receives.reverse()
    second = sends + receives if p.fault == "all send first" else receives + sends
    partner = p.rng.choice(["rank ^ 1", "size - 1 - rank", "rank % 2 ? rank - 1 : rank + 1"])
    return [f"int partner = {partner};",
            block("if (partner < size && partner != rank)",
                  either("rank < partner", sends + receives, second))]


@pattern("wrong peer", *MISMATCHES)
def halo(p: Phase) -> list[str]:
    shifts = [p.exchange("down", p.unless("wrong peer", "up", "down")), p.exchange("up", "down", 1)]
    if p.rng.random() < 0.5:
        return ["int up = rank > 0 ? rank - 1 : MPI_PROC_NULL;",
                "int down = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;", *shifts]
    return [f"int up, down, periodic = {p.rng.randint(0, 1)};", "MPI_Comm line;",
            "MPI_Cart_create(comm, 1, &size, &periodic, 0, &line);",
            "MPI_Cart_shift(line, 0, 1, &up, &down);",
            *(shift.replace("comm", "line") for shift in shifts), "MPI_Comm_free(&line);"]


@pattern("receive never sent", *MISMATCHES)
def nonblocking_halo(p: Phase) -> list[str]:
    slot = "requests[posted++]"
    return ["MPI_Request requests[4];", "int posted = 0;", f"{p.element} below[{CAPACITY}];",
            block("if (rank > 0)", p.start_receive("rank - 1", slot),
                  p.unless("receive never sent", p.start_send("rank - 1", slot, 1), "")),
            block("if (rank < size - 1)", p.start_receive("rank + 1", slot, 1, "below"),
                  p.start_send("rank + 1", slot)),
            "MPI_Waitall(posted, requests, MPI_STATUSES_IGNORE);"]


@pattern("receive never sent", *MISMATCHES)
def tree_broadcast(p: Phase) -> list[str]:
    children = p.unless("receive never sent", "2", "1")
    return [block("if (rank > 0)", p.receive("(rank - 1) / 2")),
            block(f"for (int child = 1; child <= {children}; child++)",
                  block("if (2 * rank + child < size)", p.send("2 * rank + child")))]


@pattern("send never received", *MISMATCHES)
def tree_reduction(p: Phase) -> list[str]:
    limit = p.unless("send never received", "size", "size - 1")
    return [block("for (int stride = 1; stride < size; stride *= 2)",
                  block("if (rank % (2 * stride) != 0)", p.send("rank - stride"), "break;"),
                  block(f"if (rank + stride < {limit})", p.receive("rank + stride"),
                        "out[0] += in[0];"))]


@pattern("send never received", "receive never sent", "barrier inside a message", *MISMATCHES)
def manager(p: Phase) -> list[str]:
    first = {"send never received": 2, "receive never sent": 0}.get(p.fault or "", 1)
    source = p.rng.choice(["worker", "MPI_ANY_SOURCE"])
    barrier = p.unless("barrier inside a message", "", "MPI_Barrier(comm);")
    return [either("rank == 0",
                   [block("for (int worker = 1; worker < size; worker++)", p.send("worker")),
                    barrier,
                    block(f"for (int worker = {first}; worker < size; worker++)",
                          p.receive(source, 1))],
                   [p.receive("0"), "out[0] = in[0] + 1;", p.send("0", 1), barrier])]


@pattern("worker never stopped", "short receive")
def task_farm(p: Phase) -> list[str]:
    stop = p.unless("worker never stopped", "size", "size - 1")
    return ["MPI_Status status;", either(
        "rank == 0",
        [block(f"for (int task = 0; size > 1 && task < {p.rng.randint(2, 5)}; task++)",
               p.send("1 + task % (size - 1)"), p.receive("MPI_ANY_SOURCE", 1, "&status")),
         block(f"for (int worker = 1; worker < {stop}; worker++)", p.send("worker", 2))],
        [block("for (;;)", f"MPI_Recv(in, {p.data}, 0, MPI_ANY_TAG, comm, &status);",
               block(f"if (status.MPI_TAG == {p.tag + 2})", "break;"), p.send("0", 1))])]


@pattern("collective on some ranks", "collectives out of order", "another collective")
def collectives(p: Phase) -> list[str]:
    first, second = map(p.collective, p.rng.sample(COLLECTIVES, 2))
    if p.fault == "collective on some ranks":
        return [block(f"if ({p.some_ranks()})", first), second]
    if p.fault is None and p.rng.random() < 0.5:
        return [first, second]
    others = {"collectives out of order": [second, first], "another collective": [second, second]}
    return [either(p.some_ranks(), ["out[0] += 1;", first, second],
                   others.get(p.fault or "", [first, second]))]


@pattern("roots differ", "operations differ", "counts differ")
def reduction(p: Phase) -> list[str]:
    some = p.some_ranks()
    root = p.unless("roots differ", p.root, p.rng.choice(["rank", f"{some} ? 0 : size - 1"]))
    return [f"int root = {root};",
            f"int count = {p.unless('counts differ', 'n', f'{some} ? n : n - 1')};",
            f"MPI_Op op = {p.unless('operations differ', p.op, f'{some} ? MPI_SUM : MPI_MIN')};",
            p.collective("Reduce", "root", "op", "count")]


@pattern("trip count depends on the rank")
def iteration(p: Phase) -> list[str]:
    agree = p.rng.choice(["MPI_Bcast(&rounds, 1, MPI_INT, 0, comm);",
                          "MPI_Allreduce(MPI_IN_PLACE, &rounds, 1, MPI_INT, MPI_MAX, comm);"])
    return ["int rounds = 1 + rank % 3;", p.unless("trip count depends on the rank", agree, ""),
            block("for (int round = 0; round < rounds; round++)",
                  p.collective(p.rng.choice(COLLECTIVES)))]


@pattern("collective on some ranks")
def nonblocking_collective(p: Phase) -> list[str]:
    start = p.rng.choice([f"MPI_Iallreduce(out, in, {p.data}, {p.op}, comm, &request);",
                          f"MPI_Ibcast(out, {p.data}, {p.root}, comm, &request);"])
    return ["MPI_Request request = MPI_REQUEST_NULL;",
            block(f"if ({p.some_ranks()})", start) if p.fault else start,
            f"MPI_Wait(&request, {IGNORE});"]


@pattern("wrong communicator")
def subgroup(p: Phase) -> list[str]:
    some = p.some_ranks()
    group = p.unless("wrong communicator", "group", "comm")
    return ["MPI_Comm group;", f"MPI_Comm_split(comm, {some} ? 1 : MPI_UNDEFINED, rank, &group);",
            block("if (group != MPI_COMM_NULL)",
                  f"MPI_Allreduce(out, in, {p.data}, {p.op}, {group});", "MPI_Comm_free(&group);")]


def with_buffers(p: Phase, body: list[str]) -> list[str]:
    if p.rng.random() < 0.5:
        before, after = [f"{p.element} out[{CAPACITY}] = {{1}}, in[{CAPACITY}] = {{0}};"], []
    else:
        before = [f"{p.element} *{name} = calloc(n, sizeof *{name});" for name in ("out", "in")]
        after = ["free(out);", "free(in);"]
    if any(" all, " in text or "(all, " in text for text in body):
        before.append(f"{p.element} *all = calloc((size_t)size * n, sizeof *all);")
        after.append("free(all);")
    return before + body + after


ASK = ["int rank, size;", "MPI_Comm_rank(comm, &rank);", "MPI_Comm_size(comm, &size);"]
DATA = "void *data, int count, MPI_Datatype type"
MESSAGE = f"{DATA}, int peer, int tag, MPI_Comm comm"
WRAPPABLE = {"Send": MESSAGE, "Recv": f"{MESSAGE}, MPI_Status *status",
             "Isend": f"{MESSAGE}, MPI_Request *request",
             "Irecv": f"{MESSAGE}, MPI_Request *request",
             "Wait": "MPI_Request *request, MPI_Status *status",
             "Waitall": "int count, MPI_Request *requests, MPI_Status *statuses",
             "Barrier": "MPI_Comm comm", "Bcast": f"{DATA}, int root, MPI_Comm comm",
             "Reduce": f"void *input, {DATA}, MPI_Op op, int root, MPI_Comm comm",
             "Allreduce": f"void *input, {DATA}, MPI_Op op, MPI_Comm comm",
             "Comm_dup": "MPI_Comm comm, MPI_Comm *copy", "Comm_free": "MPI_Comm *comm",
             "Comm_split": "MPI_Comm comm, int colour, int key, MPI_Comm *part"}


def wrapped(rng: random.Random, text: str, name: str, helpers: list[str]) -> str:
    """Sends the calls of some MPI procedures through helpers."""
    for procedure, parameters in WRAPPABLE.items():
        wrapper = f"{name}_{procedure.lower()}"
        if f"MPI_{procedure}(" in text and rng.random() < 0.5:
            arguments = ", ".join(re.findall(r"(\w+)(?:,|$)", parameters))
            helpers.append(block(f"static void {wrapper}({parameters})",
                                 f"MPI_{procedure}({arguments});"))
            text = text.replace(f"MPI_{procedure}(", f"{wrapper}(")
    return text


def spread_out(rng: random.Random, body: list[str], name: str,
               helpers: list[str]) -> tuple[list[str], list[str]]:
    """Puts a phase in a helper, and gives the statements that prepare it and that call it.

    The helper asks for its rank, is told it, or finds it in a global that another one sets.
    """
    def global_names(text: str) -> str:
        return re.sub(r"\b(comm|rank|size)\b", rf"{name}_\1", text)

    text = wrapped(rng, "\n".join(filter(None, body)), name, helpers)
    source = rng.choice(["asked", "told", "global"])
    if source == "asked":
        helpers.append(block(f"static void {name}(MPI_Comm comm, int n)", *ASK, text))
        return [], [f"{name}(comm, n);"]
    if source == "told":
        helpers.append(block(f"static void {name}(MPI_Comm comm, int rank, int size, int n)", text))
        return ASK, [f"{name}(comm, rank, size, n);"]
    helpers += map(global_names, [
        "static MPI_Comm comm;\nstatic int rank, size;",
        block(f"static void {name}_enter(MPI_Comm given)", "comm = given;", *ASK[1:]),
        block(f"static void {name}(int n)", text)])
    return [f"{name}_enter(comm);"], [f"{name}(n);"]


def placed(rng: random.Random, body: list[str], name: str, helpers: list[str],
           spread: random.Random | None) -> str:
    """The statement of main that runs a phase: in line or in a helper, maybe on a part."""
    ask = ASK
    # Splits keep three of five ranks together: some faults need as many.
    derive = rng.choice([None, None, None, "MPI_Comm_dup(MPI_COMM_WORLD, &comm);",
                         "MPI_Comm_split(MPI_COMM_WORLD, me % 2, me, &comm);",
                         "MPI_Comm_split(MPI_COMM_WORLD, me / 3, -me, &comm);"])
    in_helper = rng.random() < 0.5
    if spread:
        ask, body = spread_out(spread, body, name, helpers)
    elif in_helper:
        helpers.append(block(f"static void {name}(MPI_Comm comm, int n)", *ask, *body))
        ask, body = [], [f"{name}(comm, n);"]
    if rng.random() < 0.3:
        steps = rng.choice(["3", "steps"])
        body = [block(f"for (int step = 0; step < {steps}; step++)", *body)]
    if derive:
        text = block("", "MPI_Comm comm;", derive, *ask, *body, "MPI_Comm_free(&comm);")
        return wrapped(spread, text, f"{name}_outer", helpers) if spread else text
    return block("", "MPI_Comm comm = MPI_COMM_WORLD;", *ask, *body)


def generate(seed: int, number: int, spread: bool = False) -> Program:
    """Odd numbers are faulty. A program does not depend on how many others are asked for."""
    rng = random.Random(f"{seed}/{number}")
    # Draws of its own, so that both forms have the same phases and the same fault.
    layout = random.Random(f"{seed}/{number}/spread") if spread else None
    patterns = rng.choices(list(PATTERNS), k=rng.randint(1, 3))
    faulty = rng.randrange(len(patterns)) if number % 2 else None
    helpers: list[str] = []
    phases, label = [], None
    for index, spell in enumerate(patterns):
        phase = Phase(rng, 10 * (index + 1),
                      rng.choice(PATTERNS[spell]) if index == faulty else None)
        label = phase.fault or label
        body = with_buffers(phase, spell(phase))
        phases.append(placed(rng, body, f"phase{index}", helpers, layout))
    fewest = rng.choice([1, 1, 2, 3])
    guard = block(f"if (everyone < {fewest})", rng.choice(
        ["MPI_Abort(MPI_COMM_WORLD, 1);", "MPI_Finalize();\nreturn 1;"]))
    count = rng.choice([f"int n = {rng.randint(2, CAPACITY)};",
                        "int n = argc > 1 ? atoi(argv[1]) : 4;\n"
                        + block(f"if (n < 2 || n > {CAPACITY})", "n = 4;")])
    main = block("int main(int argc, char **argv)", "int me, everyone;", "MPI_Init(&argc, &argv);",
                 "MPI_Comm_rank(MPI_COMM_WORLD, &me);", "MPI_Comm_size(MPI_COMM_WORLD, &everyone);",
                 guard if fewest > 1 else "", count, "int steps = argc > 2 ? atoi(argv[2]) : 2;",
                 *phases, "MPI_Finalize();", "return 0;")
    source = "\n\n".join(["#include <mpi.h>\n#include <stdlib.h>", *helpers, main]) + "\n"
    return Program(source, label, fewest)
