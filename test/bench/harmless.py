"""The rules by which mutate.py leaves out a mutant that does no harm, or may do none.

They read the original text alone, and never what mpilint says.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from csource import Branch, Call, Function
from mutations import Mutant, Site
from survey import (COMPLETIONS, FREES, PATH, STARTS, Survey, aliases, calls_on, makings,
                    mentions, name_in, other_calls)

WAITS = ("wait-removed", "distant-wait-removed", "waitall-one-short")
LEAKS = ("free-removed", "distant-free-removed")
COMMITS = ("commit-removed", "distant-commit-removed")
SKIPPED_COLLECTIVES = ("collective-under-rank-test", "collective-under-global-rank")
BETWEEN_RANKS = (*SKIPPED_COLLECTIVES, "return-before-collective", "own-rank-as-root", "send-first",
                 "allocation-without-process-count", "allocation-for-fixed-process-count",
                 "rank-narrowed")


@dataclass(frozen=True)
class Rule:
    name: str
    applies: Callable[[Site], bool]
    kinds: tuple[str, ...]  # All, if there are none.
    pedantic: bool  # The mutant is a fault, but one that few would mend.


RULES: list[Rule] = []


def rule(*kinds: str, pedantic: bool = False) -> Callable[[Callable[[Site], bool]], Rule]:
    def register(function: Callable[[Site], bool]) -> Rule:
        RULES.append(Rule(function.__name__.replace("_", "-"), function, kinds, pedantic))
        return RULES[-1]
    return register


def excuse(mutant: Mutant, pedantic: bool) -> str | None:
    """The first rule that leaves the mutant out."""
    return next((each.name for each in RULES if mutant.kind in (each.kinds or (mutant.kind,))
                 and not (each.pedantic and pedantic) and each.applies(mutant.site)), None)


def last_statement(text: str) -> str:
    return re.split(r"[;{}]", text.removesuffix("}").rstrip().removesuffix(";"))[-1].strip()


def are_apart(one: str, other: str) -> bool:
    """Whether two handles of one name are different members, or at different constant indices."""
    paths = [re.sub(r"[\s&()]", "", text) for text in (one, other)]
    return paths[0] != paths[1] and name_in(one) == name_in(other) and all(
        re.fullmatch(r"[\w>.-]+\[[\dA-Z_]+\]|\w+(?:(?:->|\.)\w+)+", path) for path in paths)


def done_again(site: Site, role: str, procedures: str,
               renewals: Callable[[Call], list[int]]) -> bool:
    """Whether another call can get the same request or handle on the same path.

    `renewals` gives, for that call, the offsets at which the variable takes a new one.
    """
    function = site.function
    for other in [*site.on_handle(role, procedures),
                  *site.survey.handing_on(function, procedures, name_in(site[role]))]:
        first, second = sorted([site.call, other], key=lambda call: call.span.start)
        apart = other.name == site.call.name and not site["number"] and are_apart(
            site[role], other.arguments[0].text)
        leaves = any(not branch.holds(second) and re.match(r"return\b", last_statement(
            branch.body.text)) for branch in function.around(first))
        renewed = any(first.span.start < each < second.span.start for each in renewals(other))
        if not (other == site.call or apart or leaves or renewed
                or function.in_opposite_arms(first, second)):
            return True
    return False


def remade(site: Site, role: str) -> list[int]:
    return [call.span.start for call in makings(site.function, [name_in(site[role])])]


@rule()
def never_called(site: Site) -> bool:
    """Only beside a `main`, as a library's callers are out of sight."""
    name = site.function.name
    return (name.isidentifier() and name not in ("main", "operator")
            and "::" not in site.function.head.text and "MPI_" not in name
            and any(main.code is site.code for main in site.survey.named.get("main", []))
            and len(re.findall(rf"\b{name}\b", site.code)) == 1
            and name not in site.survey.mentioning and name not in site.survey.named_outside)


def admits_one_process(survey: Survey, branch: Branch) -> bool:
    tests, joint = {"if": (r"==1|<2|<=1", "&&"),
                    "else": (r"!=1|>1|>=2", "||")}.get(branch.keyword, ("", ""))
    return bool(tests) and any(
        (test := re.fullmatch(rf"\(?{PATH}(\w+)(?:{tests})\)?", part)) and test[1] in survey.sizes
        for part in "".join(branch.condition.split()).split(joint))


def runs_alone(survey: Survey, function: Function, call: Call, depth: int = 3) -> bool:
    if any(admits_one_process(survey, branch) for branch in function.around(call)):
        return True
    callers = survey.callers(function) if depth else []
    return bool(callers) and all(runs_alone(survey, *each, depth - 1) for each in callers)


@rule(*BETWEEN_RANKS)
def one_process(site: Site) -> bool:
    return (any("COMM_SELF" in name for name in aliases(site.function, name_in(site["comm"])))
            or runs_alone(site.survey, site.function, site.call))


@rule(*SKIPPED_COLLECTIVES, "own-rank-as-root")
def twin_in_other_arm(site: Site) -> bool:
    """The branch may already be the root's, by a flag that does not look like a rank."""
    return any(site.function.in_opposite_arms(site.call, other)
               for other in calls_on(site.function, site.name, [name_in(site["comm"])]))


@rule(*WAITS)
def completed_again(site: Site) -> bool:
    def renewals(other: Call) -> list[int]:
        starts = site.on_handle("completed", STARTS)
        if other.span.start < site.call.span.start and not any(
                branch.is_loop() and branch.holds(other)
                for branch in site.function.around(site.call)):
            return [call.span.start for call in starts]
        # A later wait can still complete an array, unless it is replaced or filled from the start.
        resets = re.finditer(rf"\b{name_in(site['completed'])}\s*=(?!=)"
                             rf"|\b{re.escape(site['number'] or ';')}\s*=\s*0\s*;", site.body.text)
        return [*(site.body.start + reset.start() for reset in resets),
                *(call.span.start for call in starts
                  if "[" not in site["completed"] and not site["number"]
                  and call.arguments[-1].text == site["completed"])]

    return done_again(site, "completed", COMPLETIONS, renewals)


@rule(*LEAKS)
def freed_again(site: Site) -> bool:
    def with_callers(function: Function) -> set[Function]:
        return {function, *(caller for caller, _ in site.survey.callers(function))}

    # As the original is right, a second free in another function must first test the handle.
    name = name_in(site["freed"])
    return done_again(site, "freed", FREES, lambda _: remade(site, "freed")) or any(
        mentions(branch.condition, [name]) and with_callers(other) & with_callers(site.function)
        for other in site.survey.sharing(site.function, site["freed"])
        for call in calls_on(other, FREES, [name]) for branch in other.around(call))


@rule(*COMMITS)
def committed_again(site: Site) -> bool:
    # Where both functions make a datatype of that name, each commits its own.
    name = name_in(site["committed"])
    return done_again(site, "committed", "Type_commit", lambda _: remade(site, "committed")) or any(
        calls_on(other, "Type_commit", [name])
        and not (makings(other, [name]) and remade(site, "committed"))
        for other in site.survey.sharing(site.function, site["committed"]))


def runs_once(survey: Survey, function: Function, call: Call, depth: int = 4) -> bool:
    """In each program: every `main` may lead to the call, and at most one other function."""
    if any(branch.is_loop() for branch in function.around(call)):
        return False
    if function.name == "main":
        return True
    callers = survey.callers(function) if depth else []
    return (bool(callers) and len(dict(callers)) == len(callers)
            and sum(caller.name != "main" for caller, _ in callers) <= 1
            and all(runs_once(survey, *each, depth - 1) for each in callers))


@rule(*LEAKS, pedantic=True)
def freed_at_shutdown(site: Site) -> bool:
    """A file that is never closed may lose data, however late."""
    ends = [*calls_on(site.function, "Finalize|Abort"),
            *(call for call in other_calls(site.function) if call.name in ("exit", "abort"))]
    around = site.function.around(site.call)
    final = any(end.span.start > site.call.span.start
                and all(branch in around for branch in site.function.around(end))
                and all(branch.holds(end) for branch in around if branch.is_loop()) for end in ends)
    return site.name != "File_close" and (final or runs_once(site.survey, site.function, site.call))


@rule(*LEAKS, *WAITS, pedantic=True)
def on_error_return(site: Site) -> bool:
    """The branch returns a constant other than the one that ends the function."""
    def constant(text: str) -> str | None:
        match = re.fullmatch(r"return\b[\s(]*(-?\d+|[A-Z_]+|false|true|nullptr)[\s)]*",
                             last_statement(text))
        return match[1] if match else None

    usual = constant(site.function.body.text) or "0"
    return any(not branch.is_loop() and constant(branch.body.text) not in (None, usual)
               for branch in site.function.around(site.call)[-1:])
