"""Weather and Allied Air Points (1.1, 2.5)."""

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.position import Turn, rule
from hexside.games.last_blitzkrieg.wording import how_far
from hexside.kit import Next, counted


@rule("1.1")
def weather(g: Turn) -> Next:
    if g.setting.options.weather == "rolled":
        return [roll_ground(), roll_atmosphere(), roll_visibility(), roll_air_points()]
    day = g.setting.charts.historical_weather[g.state.turn]
    g.set(ground=day.ground, atmosphere=day.atmosphere, visibility=day.visibility)
    g.tell(f"Ground: {day.ground}. Atmosphere: {day.atmosphere}. Visibility: {how_far(day.visibility)}.", rule="1.1d")
    return [roll_air_points()]


@rule("W1")
def roll_ground(g: Turn) -> Next:
    if g.state.turn <= december(17):
        g.set(ground="normal")
    else:
        colder = ", from 22 Dec" if g.state.ground == "normal" and g.state.turn >= december(22) else ""
        faces = g.setting.charts.ground[f"after {g.state.ground}{colder}"].faces
        g.set(ground=faces[g.die(6, "Ground") - 1])
    g.tell(f"Ground: {g.state.ground}.")
    return []


@rule("W1")
def roll_atmosphere(g: Turn) -> Next:
    g.set(atmosphere=g.setting.charts.atmosphere[g.state.ground].faces[g.die(6, "Atmosphere") - 1])
    g.tell(f"Atmosphere: {g.state.atmosphere}.")
    return []


@rule("W1")
def roll_visibility(g: Turn) -> Next:
    assert g.state.atmosphere
    g.set(visibility=g.setting.charts.sky[g.state.atmosphere].visibility[g.die(6, "Visibility") - 1])
    g.tell(f"Visibility: {how_far(g.state.visibility)}.")
    return []


@rule("W1")
def roll_air_points(g: Turn) -> Next:
    assert g.state.atmosphere
    rolled = max(0, g.die(6, "Allied Air Points") + g.setting.charts.sky[g.state.atmosphere].air)
    g.set(air_points=rolled // g.setting.scenario.air_divisor)
    points = counted(g.state.air_points, "Air Point") if g.state.air_points else "no Air Points"
    g.tell(f"The Allies have {points} today.", side="allied")
    return []
