"""The sequence of play: rounds, turns, one order after another, and the end."""

from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.engagement import GERMAN, Ending
from hexside.games.vire.skirmish import refusals
from hexside.games.vire.skirmish.battle import ROUNDS_AN_HOUR, Battle, Group, side_of
from hexside.games.vire.skirmish.cards import fill_hand, without
from hexside.games.vire.skirmish.close_combat import assault_group
from hexside.games.vire.skirmish.deployment import arrange_platoon, form_up
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.morale import candidates, make_hero, rally_group, recovery, take_cover, unpinned
from hexside.games.vire.skirmish.movement import bring_on, leave_table, move_group
from hexside.games.vire.skirmish.orders import Button, Order, choices, orders, preview_order
from hexside.games.vire.skirmish.shooting import fire_smoke, open_fire, preview_smoke, smoke_targets
from hexside.games.vire.skirmish.table import announce, report, table
from hexside.games.vire.skirmish.victory import ENDINGS, ending, in_action, outcome
from hexside.games.vire.state import Situation, Turn, rule
from hexside.games.vire.wording import head_count, seat_name
from hexside.kit import Label, Next, Offer, Option, Step, menu, per_position


@rule("S4")
def fight(g: Turn, id: str) -> Next:
    """Fights out a battle for which the German has deployed, and leaves its outcome in the state."""
    seats = g.state.battles[id].americans
    return [
        form_up(id),
        *(arrange_platoon(id, seat) for seat in seats),
        *(fill_hand(id, seat) for seat in (*seats, GERMAN)),
        battle_round(id),
    ]


@rule("S7", boundary=True)
def battle_round(g: Turn, id: str) -> Next:
    battle = g.change(g.state.battles[id], round=g.state.battles[id].round + 1)
    if how := ending(battle):
        return [end_battle(id, how)]
    if (battle.round - 1) % ROUNDS_AN_HOUR == 0:
        passage = f"Time passage {battle.passages}" if battle.passages else f"The battle for {battle.area} opens"
        announce(g, battle, f"{passage}: {clock.hour(battle.time)}, {clock.light(battle.time)}", "turn")
    return [begin_turn(id, next(seat for seat in battle.americans if in_action(battle, seat)))]


@rule("S5")
def begin_turn(g: Turn, id: str, seat: str) -> Next:
    """The seat's groups come to rest, and the smoke that it laid thins."""
    battle = g.state.battles[id]
    smoke = (structs.replace(cloud, strength=cloud.strength - (cloud.seat == seat)) for cloud in battle.smoke)
    battle = battle.having(*(group.but(trail=()) for group in battle.of(seat) if group.trail))
    g.put(battle.but(turn=seat, smoke=tuple(cloud for cloud in smoke if cloud.strength)))
    announce(g, battle, f"Round {battle.round}: {seat_name(seat)}", "phase", side=side_of(seat))
    return [give_order(id)]


@per_position
def _choices(g: Situation, id: str) -> list[Option[Group | Button]]:
    return list(choices(*table(g, id)))


@rule("S5")
def give_order(g: Turn, id: str) -> Next:
    """A seat is always asked, and asked alike, whatever it holds or hides."""
    ground, battle = table(g, id)
    if how := ending(battle):
        return [end_battle(id, how)]
    seat = battle.turn
    why_not = partial(refusals.not_picked, battle)
    options = _choices(g, id)
    text = "Pick a group to play a card on, or end the turn."
    if isinstance(options[0].value, Button):
        text = "No group can use a card that you hold, so discard or end the turn."
    choice = g.ask(seat, text, options, why_not=why_not, always=True)
    if isinstance(choice, Button):
        return _press(g, battle, choice)
    order = g.ask(
        seat,
        f"What does {choice.name} do?",
        orders(ground, battle, choice),
        focus=[choice.id],
        foresee=partial(preview_order, ground, battle, choice),
        why_not=partial(refusals.not_ordered, ground, battle, choice),
        always=True,
    )
    step = _carry_out(g, ground, battle, choice, order)
    battle = without(battle, seat, order.card).but(played=True)
    g.put(battle if order.kind == "hero" else battle.having(choice.but(acted=True)))
    return [step, give_order(id)]


def _carry_out(g: Turn, ground: Ground, battle: Battle, group: Group, order: Order) -> Step:
    id, who = battle.id, group.id
    match order.kind:
        case "move":
            return move_group(id, who, order.path)
        case "enter":
            return bring_on(id, who, order.path[0])
        case "exit" | "return":
            return leave_table(id, who, order.kind == "exit")
        case "assault":
            return assault_group(id, who, order.subject)
        case "fire":
            assert order.shot
            return open_fire(id, who, order.shot)
        case "rally":
            return rally_group(id, who, order.card)
        case "cover":
            return take_cover(id, who, order.card)
        case "smoke":
            text, hexes = "Where should the smoke fall?", _smoke_options(ground, battle, group, order.subject)
            foresee = partial(preview_smoke, ground, battle, group, order.subject)
            at = g.ask(group.seat, text, hexes, rule="S20", focus=[who], foresee=foresee, always=True)
            return fire_smoke(id, who, order.subject, at)
        case "hero":
            men = candidates(ground.charts, g.state.engagements[id], group)
            return make_hero(id, who, g.ask(group.seat, "Who is the hero?", men, rule="S24", focus=[who]))


def _smoke_options(ground: Ground, battle: Battle, group: Group, weapon: str) -> Iterator[Offer[Label]]:
    yield from menu("smoke on", list(smoke_targets(ground, battle, group, weapon)), partial(map, _smoke_on))


@lru_cache(maxsize=1024)
def _smoke_on(hex: Label) -> Option[Label]:
    return Option(f"smoke on {hex}", hex, tone="attack", hex=hex)


def _press(g: Turn, battle: Battle, button: Button) -> Next:
    id, seat = battle.id, battle.turn
    match button.kind:
        case "discard":
            cards = (Option(f"discard {card}", card, card) for card in dict.fromkeys(battle.hands[seat]))
            card = g.ask(seat, "Which card do you discard?", cards, rule="S6", always=True)
            g.put(without(battle, seat, card).but(discards=battle.discards + 1))
            g.tell(f"You discard {card}.", rule="S6", side=side_of(seat), only=[seat])
            return [give_order(id)]
        case "new hand":
            g.put(battle.but(hands=battle.hands | {seat: ()}))
        case "call off":
            text = "Do you leave the table for good?"
            g.ask(seat, text, [Option("withdraw", None, "Yes, withdraw")], rule="S30", always=True)
            # Prisoners count only when they are marched off the table (S26).
            gone = (group.but(place="home", hex="", trail=(), prisoners=0) for group in battle.of(seat) if group.hex)
            g.put(battle.having(*gone).but(withdrawn=(*battle.withdrawn, seat)))
            announce(g, battle, f"{seat_name(seat)} withdraws.", rule="S30", side=side_of(seat))
    return [end_turn(id)]


@rule("S22")
def end_turn(g: Turn, id: str) -> Next:
    """Groups that did nothing recover a little."""
    battle = g.state.battles[id]
    if how := ending(battle):
        return [end_battle(id, how)]
    seat, rested = battle.turn, []
    for group in battle.of(seat):
        if group.acted:
            rested.append(group.but(acted=False))
        elif group.hex and group.pinned:
            rested.append(unpinned(group, recovery(group)))
            report(g, battle, group, f"rests, and unpins {head_count(group.pinned - rested[-1].pinned)}.")
    g.put(battle.having(*rested).but(played=False, discards=0))
    if seat == GERMAN:
        return [fill_hand(id, seat), battle_round(id)]
    later = battle.americans[battle.americans.index(seat) + 1 :]
    return [fill_hand(id, seat), begin_turn(id, next((each for each in later if in_action(battle, each)), GERMAN))]


@rule("S28")
def end_battle(g: Turn, id: str, how: Ending) -> Next:
    battle, (text, number) = g.state.battles[id], ENDINGS[how]
    g.put(outcome(battle, how))
    if g.setting.campaign:
        announce(g, battle, text, "objective", rule=number)
    return []
