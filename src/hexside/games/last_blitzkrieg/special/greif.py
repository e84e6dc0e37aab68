"""Operation Greif against an Allied SNAFU roll (2.1b). Its other use is in bridges.py."""

from functools import partial

from hexside.games.last_blitzkrieg.position import Turn, active_command, rule
from hexside.games.last_blitzkrieg.series.snafu import roll_snafu, snafu_preview
from hexside.kit import Next, Option


@rule("2.1b")
def greif_against_snafu(g: Turn, air: int) -> Next:
    command, teams, staff = active_command(g), g.state.greif_teams, g.state.staffs["german"]
    if command.side == "german" or not teams or staff.saves_greif:
        return [roll_snafu(air, False)]
    preview = partial(snafu_preview, g, command, air)
    options: list[Option[bool | None]] = [
        Option("no greif team", False, "Not now", preview=partial(preview, False)),
        Option("greif team", True, "Send a team: −2", preview=partial(preview, True)),
        Option("no greif teams today", None, "Do not ask again today"),
    ]
    text = f"Send a Greif team of commandos to spoil the SNAFU roll of {command.id}? You have {teams} left."
    sent = g.ask("german", text, options, focus=[command.formation.hq.name])
    if sent is None:
        g.change(staff, saves_greif=True)
    elif sent:
        g.set(greif_teams=teams - 1)
        g.tell(f"A Greif team spreads confusion behind {command.id}.", side="german")
    return [roll_snafu(air, bool(sent))]
