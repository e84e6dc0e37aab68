"""The one way out for a position: all that a seat is shown, as plain JSON data."""

from typing import Any

import msgspec

from hexside.engine.errors import IllegalAction
from hexside.engine.events import SPECTATOR, UMPIRE
from hexside.engine.flow import asked, offered
from hexside.engine.moment import Match, Notice
from hexside.engine.options import Option
from hexside.engine.questions import DICE, Refusal
from hexside.engine.reasons import Preview
from hexside.engine.undo import picks, undo

Json = dict[str, Any]


def plain(value: object) -> Any:
    """Lists and dicts only, and shared with nothing."""
    return msgspec.json.decode(msgspec.json.encode(value))


def check_viewer(match: Match, viewer: str) -> None:
    viewers = (*match.setup.seats, UMPIRE, SPECTATOR)
    if viewer not in viewers:
        raise ValueError(f"There is no seat {viewer!r}. Choose from {', '.join(viewers)}.")


def view(match: Match, viewer: str) -> Json:
    shown: Json = plain(_unencoded(match, viewer))
    return shown


def _unencoded(match: Match, viewer: str) -> Json:
    check_viewer(match, viewer)
    setup, now = match.setup, match.now
    scene = msgspec.structs.asdict(setup.title.scene(match.seen_by(viewer), viewer))
    extra = scene.pop("extra")
    surveyed = setup.title.surveyed(match.situation) or scene["board"]
    lines = setup.inset(surveyed).sightlines
    return {
        **extra,
        "scenario": setup.scenario.id,
        "title": setup.scenario.title,
        "seat": viewer,
        "side": setup.seats[viewer].side if viewer in setup.seats else None,
        "seats": list(setup.seats.values()),
        "sides": setup.title.heading.sides,
        **scene,
        "sight": lines is not None,
        "surveyed": surveyed,
        "storeys": lines.upstairs if lines else {},
        "waiting": now.waiting,
        "prompt": prompt(match, viewer),
        "roll": _roll(match),
        "result": now.result,
        "notices": [_notice(match, notice, viewer) for notice in match.notices],
    }


def table_view(match: Match, viewer: str) -> Json:
    shown: Json = plain(unencoded_table_view(match, viewer))
    return shown


def unencoded_table_view(match: Match, viewer: str) -> Json:
    """The view, and what the seat could take back. That is history, which a resampled world does not have.

    It still holds the scene's own Structs, which are quicker to compare and to encode than copies of them.
    """
    shown: Json = _unencoded(match, viewer) | {"undo": _undo(match, viewer), "edition": match.setup.edition}
    if match.record_of:
        shown["notices"].append("This is one seat's record: what it did not know, and the dice, were dealt afresh.")
    if shown["prompt"]:
        made = picks(match, viewer)
        first = asked(match.at(made[-1].before), viewer, made[-1].entry.lane)[1] if made else None
        instead = [offer(option) for option in first.options.values()] if first else []
        shown["prompt"] |= {"picks": len(made), "instead": instead}
    return shown


def prompt(match: Match, seat: str) -> Json | None:
    question = match.question(seat)
    if question is None:
        return None
    filling = question.filling
    return {
        "text": question.text,
        "rule": question.rule,
        "source": match.setup.title.reference.rule(question.rule).source,
        "input": question.input,
        "options": [offer(option) for option in question.options.values()],
        "focus": list(question.focus),
        "preview": plain(question.preview()) if question.preview else None,
        "form": filling and plain(filling.form) | {"given": dict(filling.given)},
        "elsewhere": [
            {"action": action, "label": lane.question.topic}
            for action, lane in match.elsewhere(seat).items()
            if lane.question
        ],
    }


def paper(match: Match, viewer: str, id: str) -> Json:
    title, g = match.setup.title, match.seen_by(viewer)
    if id not in title.scene(g, viewer).papers:
        raise ValueError(f"You have no paper {id[:80]!r}.")
    shown: Json = plain(title.paper(g, viewer, id))
    return shown


def preview(match: Match, seat: str, action: str) -> Json:
    question = asked(match, seat)[1]
    option = offered(question, action)
    own = option.preview() if option.preview else question.foresee and question.foresee(option.value)
    shown: Json = plain(own or Preview(option.title))
    return shown


def why_not(match: Match, seat: str, hex: str | None, piece: str | None) -> Refusal:
    try:
        question = asked(match, seat)[1]
    except IllegalAction as refusal:
        return Refusal(str(refusal))
    scene = match.setup.title.scene(match.seen_by(seat), seat)
    label = match.setup.inset(scene.board).board.hex(hex).label if hex else None
    if piece is not None:
        seen = next((p for p in scene.pieces if p.id == piece), None)
        piece, label = (seen.id, label or seen.hex) if seen else (None, label)
    there = [
        option.title
        for option in question.options.values()
        if (piece and option.piece == piece) or (label and option.hex == label)
    ]
    if there:
        return Refusal(f"That is allowed: {', '.join(there)}.", question.rule)
    answer = question.why_not(label, piece) if question.why_not and (label or piece) else None
    return answer or Refusal(f"That is not one of the choices now. {question.text}", question.rule)


def _notice(match: Match, notice: Notice, viewer: str) -> str:
    in_full = viewer == UMPIRE or not match.setup.title.has_secrets
    return f"{notice.text} {notice.detail}".strip() if in_full else notice.text


def offer(option: Option[Any]) -> Json:
    anchors = {"piece": option.piece, "hex": option.hex, "note": option.note}
    shown = {"action": option.action, "label": option.title, "tone": option.tone}
    return shown | {key: value for key, value in anchors.items() if value}


def _roll(match: Match) -> Json | None:
    question = match.question(DICE)
    if question is None:
        return None
    return {"text": question.text, "rule": question.rule, **plain(question.roll)}


def _undo(match: Match, viewer: str) -> Json:
    if viewer not in match.setup.seats:
        return {"allowed": False, "reason": "Only a player can take an action back."}
    try:
        undo(match, viewer)
    except IllegalAction as refusal:
        return {"allowed": False, "reason": str(refusal)}
    return {"allowed": True}
