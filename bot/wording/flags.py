"""What moderators are told of a flag."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.message import Choice, Line, Message, code, counted, line, listed, prose, strong
from bot.wording.rulings import when, who
from storage.flags import Evidence, Flag
from storage.measurements import Form, Measurement

MOST_LISTED = 5
_MOST_GAMES = 25


def figures(form: Form) -> str:
    if not form.decisions:
        return "no decision measured"
    return f"agreement {form.agreement:.0%}, {counted(form.decisions, 'decision')} measured, PR {form.pr:.1f}"


def news(flag: Flag, name: str) -> Message:
    advice = prose(f"Nothing has been done to them. `/flags {flag.number}` shows the evidence.")
    choice = Choice("Evidence", "flags", {"flag": str(flag.number)})
    return Message((_heading(flag, name), advice), choices=(choice, *_verdicts(flag)), secret=True)


def shown(
    flag: Flag, names: Mapping[str, str], since: Form, rulings: Sequence[Line], following: Sequence[Flag]
) -> Message:
    """One flag with its evidence, and a line for each open one after it."""
    lines = [_heading(flag, names[flag.member]), line(f"Raised {when(flag.at)}.")]
    lines += (
        _evidence(flag, flag.evidence) if flag.evidence else [line("The member has been forgotten since.")]
    )
    lines += [line(f"Since then: {figures(since)}.")] * bool(since.decisions)
    lines += rulings
    choices: tuple[Choice, ...] = ()
    if flag.state == "open":
        choices = _verdicts(flag)
        lines.append(
            prose(
                f"A flag is no proof. `/review` the games, then `/judge {flag.number} clear|uphold [note]`."
            )
        )
    if following:
        lines += [
            line(strong("Also open")),
            *(_heading(each, names[each.member]) for each in following[:MOST_LISTED]),
        ]
        lines += [line("And more after those.")] * (len(following) > MOST_LISTED)
        choices += (next_flag(following[0]),)
    return Message(tuple(lines), choices=choices, secret=True)


def next_flag(flag: Flag) -> Choice:
    return Choice("Next flag", "flags", {"flag": str(flag.number)})


def _verdicts(flag: Flag) -> tuple[Choice, ...]:
    return tuple(
        Choice(v.title(), "judge", {"flag": str(flag.number), "verdict": v}) for v in ("clear", "uphold")
    )


def _heading(flag: Flag, name: str) -> Line:
    heading = line(strong(f"Flag {flag.number}"), line(" · ", who(name, flag.member)) if flag.member else "")
    if not (evidence := flag.evidence):
        return heading
    if flag.kind == "leaving":
        left = f"left {len(_dodged(evidence))} of {counted(len(evidence.run), 'game')} with a gammon likely"
        return line(heading, f" · {left}: {figures(Form.of(evidence.run))}")
    first, *rest = evidence.run  # only the end of the first game is in the run
    needed = evidence.policy.decisions - Form.of(rest).decisions
    form = Form.of([replace(first, losses=first.losses[-needed:]), *rest])
    return line(heading, f" · engine-like play: {figures(form)}")


def _evidence(flag: Flag, evidence: Evidence) -> list[Line]:
    if flag.kind == "leaving":
        games = [line(code(game.game), f" {game.risk:.0%}") for game in _dodged(evidence)]
        label = "Games left, with the chance of a gammon"
    else:
        games = [line(code(game.game), f" {Form.of([game]).pr:.1f}") for game in evidence.run if game.losses]
        label = "Games, with the PR of each"
    earlier = [line(f"{len(games) - _MOST_GAMES} earlier ones")] * (len(games) > _MOST_GAMES)
    return [
        line(f"Before that: {figures(Form.of(evidence.past))}."),
        line(
            f"Thinking time: {_thinking(evidence.run)}",
            f"; before, {_thinking(evidence.past)}" * bool(evidence.past),
            ".",
        ),
        line(f"{label}: ", listed([*earlier, *games[-_MOST_GAMES:]], ", "), "."),
    ]


def _dodged(evidence: Evidence) -> list[Measurement]:
    return [game for game in evidence.run if game.risk >= evidence.policy.gammon_risk]


def _thinking(games: Sequence[Measurement]) -> str:
    """Whoever consults an engine takes about as long over an easy play as over a hard one."""
    seconds = [each for game in games for each in game.seconds]
    if len(seconds) < 2:
        return "not known"
    low, median, high = statistics.quantiles(seconds, method="inclusive")
    return f"median {median:.1f} s, half of them from {low:.1f} to {high:.1f} s"
