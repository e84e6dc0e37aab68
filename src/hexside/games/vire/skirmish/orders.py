"""What a seat may do in its turn: the groups that it may pick, and the orders that its cards allow each."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.cards import MOST_DISCARDS, enough
from hexside.games.vire.skirmish.close_combat import assailable, preview_assault
from hexside.games.vire.skirmish.fire import Shot, heavy_weapons, shots
from hexside.games.vire.skirmish.ground import LAST_ROW, Ground
from hexside.games.vire.skirmish.morale import leadership
from hexside.games.vire.skirmish.movement import can_step, destinations, entries, held_down, preview_move
from hexside.games.vire.skirmish.shooting import preview_shot, weapon_name
from hexside.games.vire.skirmish.sighting import backs_away, view
from hexside.games.vire.skirmish.victory import out_of_sight
from hexside.kit import Label, Offer, Option, Preview, counted, menu

MOVE, HERO = "Move", "Hero"


class Order(Struct, frozen=True, gc=False):
    kind: Literal["move", "enter", "exit", "return", "assault", "fire", "smoke", "rally", "cover", "hero"]
    card: str
    path: tuple[Label, ...] = ()
    shot: Shot | None = None
    subject: str = ""
    """The group that is assaulted, or the weapon that fires smoke."""


class Button(Struct, frozen=True):
    kind: Literal["end", "discard", "new hand", "call off"]


def choices(ground: Ground, battle: Battle) -> Iterator[Option[Group | Button]]:
    seat = battle.turn
    for group in battle.of(seat):
        if _has_orders(ground, battle, group):
            label = group.name if group.hex else f"Bring on {group.name}"
            yield Option(f"pick {group.id}", group, label, "pick", piece=group.id)
    yield Option("end turn", Button("end"), "End the turn", "done")
    if battle.hands[seat] and battle.discards < MOST_DISCARDS:
        yield Option("discard", Button("discard"), "Discard a card…")
    fresh = not battle.played and not battle.discards
    if fresh:
        yield Option("new hand", Button("new hand"), "Pass, for a whole new hand")
    if seat != GERMAN and (fresh or battle.revealed) and out_of_sight(ground, battle, seat):
        yield Option("call off", Button("call off"), f"Call off the {'patrol' if battle.patrol else 'attack'}…")


def _has_orders(ground: Ground, battle: Battle, group: Group) -> bool:
    """With a Move card, nearly every group can step into an empty hex, and that is quick to see."""
    if group.hex and not group.acted and MOVE in battle.hands[group.seat] and can_step(ground, battle, group):
        return True
    return next(orders(ground, battle, group), None) is not None


def orders(ground: Ground, battle: Battle, group: Group) -> Iterator[Offer[Order]]:
    """Those that are quickest to work out come first: it takes only one to make the group worth picking."""
    charts, hand = ground.charts, battle.hands[group.seat]
    if not group.hex:
        if group.place == "waiting" and MOVE in hand and battle.passages >= group.rest:
            yield from map(_enter_at, entries(ground, battle, group))
        return
    if HERO in hand and not group.afv and not all(man.hero for man in group.men):
        yield Option("hero", Order("hero", HERO), "Hero: rally every man, and still act")
    if group.acted:
        return
    held = charts.by_kind(hand)
    if (cards := held.get("rally")) and group.pinned:
        bonus = leadership(ground, battle, group)
        card = enough(charts, cards, group.pinned - bonus)
        up = min(group.pinned, charts.cards[card].value + bonus)
        yield Option(
            "rally", Order("rally", card), f"{card}: unpin {up} of {counted(group.pinned, 'pinned man', 'pinned men')}"
        )
    cards = held.get("cover")
    if cards and not group.afv and (value := charts.cards[cards[-1]].value) > group.cover:
        yield Option("take cover", Order("cover", cards[-1]), f"{cards[-1]}: take {value} off the next fire at it")
    if MOVE in hand:
        yield from _moves(ground, battle, group)
    if cards := held.get("fire"):
        for key in heavy_weapons(charts, group):
            if charts.heavy[key].smoke:
                label = f"{cards[0]}: smoke from the {charts.heavy[key].name}…"
                yield Option(f"smoke from {key}", Order("smoke", cards[0], subject=key), label)
        for shot in shots(ground, battle, group):
            label = f"{shot.card}: {weapon_name(ground, shot.weapon)} at {battle.groups[shot.target].name}"
            action, order = f"fire {shot.weapon} at {shot.target}", Order("fire", shot.card, shot=shot)
            preview = partial(preview_shot, ground, battle, group, shot)
            yield Option(action, order, label, "attack", piece=shot.target, preview=preview)


def _moves(ground: Ground, battle: Battle, group: Group) -> Iterator[Offer[Order]]:
    if group.side == ALLIED and not group.bogged:
        if ground.row[group.hex] == LAST_ROW and not held_down(group):
            yield Option("exit", Order("exit", MOVE), "Move: leave by the far edge")
        if ground.row[group.hex] == 1 and (battle.patrol or group.prisoners):
            yield Option("return", Order("return", MOVE), "Move: return to our own lines")
    paths = destinations(ground, battle, group)
    yield from menu("move to", list(paths), lambda ends: _moves_by(ground, battle, group, map(paths.__getitem__, ends)))
    for enemy in assailable(ground, battle, group):
        order, preview = (
            Order("assault", MOVE, subject=enemy.id),
            partial(preview_assault, ground, battle, group, enemy),
        )
        yield Option(f"assault {enemy.id}", order, f"Move: assault {enemy.name}", "attack", enemy.id, preview=preview)


def _moves_by(ground: Ground, battle: Battle, group: Group, paths: Iterable[tuple[Label, ...]]) -> list[Option[Order]]:
    views = [(enemy, view(ground, battle, enemy, group.afv)) for enemy in battle.known_enemies(group.seat)]
    seen_to_go = any(group.hex in seen and not backs_away(ground, enemy, group, group.hex) for enemy, seen in views)
    watched = set().union(*[seen for _, seen in views])
    watched.discard(group.hex)
    return [_move_by(path, seen_to_go or not watched.isdisjoint(path)) for path in paths]


@lru_cache(maxsize=1 << 15)
def _move_by(path: tuple[Label, ...], exposed: bool) -> Option[Order]:
    return Option(f"move to {path[-1]}", Order("move", MOVE, path), tone="far" if exposed else "move", hex=path[-1])


@lru_cache(maxsize=256)
def _enter_at(hex: Label) -> Option[Order]:
    return Option(f"enter at {hex}", Order("enter", MOVE, (hex,)), f"Come on at {hex}", "move", hex=hex)


def preview_order(ground: Ground, battle: Battle, group: Group, order: Order) -> Preview | None:
    """Of a move. The other orders bring their own."""
    return preview_move(ground, battle, group, order.path) if order.kind == "move" else None
