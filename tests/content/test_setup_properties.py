import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexside.content.setups import SIZE_LIMIT, read_setup, read_text
from hexside.engine.errors import BadFile

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

hexes = st.builds("{}{}.{:02}".format, st.sampled_from("ABCD"), st.integers(1, 62), st.integers(0, 35))
designations = st.sampled_from(
    ["1/13", "III/40", "70", "8,90", "G,H/12", "2,4/I", "O'Dea", "Müller", "Créquy", '9 "88"']
)
types = st.sampled_from(["Inf Bn", "SS Pz Bn (-)", "Arm Inf TF", "Pz Recon KG", "StG Bde", "Eng Co"])
tags = st.sampled_from(["", " (8 Inf)", " (Support) (CCA/5)", " (Assigned to 8 VG, Support)", " (Move Side)"])
units = st.tuples(st.builds("{} {}".format, designations, types), st.none() | st.integers(1, 9), tags)
others = st.sampled_from(
    [
        ("Weber Pz KG HQ", None, " (HQ is Used, 2 Arty Asset Points, Prepared Defense, Fat-1 marker)"),
        ("5 Pz Bde Combat Trains", None, " (Ghost)"),
        ("Bridge Not Open marker", None, " (17 Dec 44)"),
    ]
)
set_ups = st.lists(st.tuples(hexes, st.lists(units | others, min_size=1, max_size=4)), min_size=1, max_size=5)


def written(set_up, lead="{}:"):
    def item(name, steps, tag):
        return f"{name} [{steps}]{tag}" if steps else f"{name}{tag}"

    return [f"{lead.format(hex)} {', '.join(item(*one) for one in stack)}" for hex, stack in set_up]


@seeded
@given(
    set_ups,
    st.sampled_from(["{}:", "**{}:**", "- {}:", "\u2022 **{}**:"]),
    st.integers(14, 90),
    st.sampled_from(["\n", "\r\n", "\r", "  \n\n"]),
    st.sampled_from([str, str.upper, str.lower]),
)
def test_a_set_up_reads_the_same_however_it_was_pasted(set_up, lead, width, line_end, case):
    lines = [part for line in written(set_up, lead) for part in textwrap.wrap(line, width, break_on_hyphens=False)]
    found = read_setup(case(line_end.join(["German Set Up:", *lines])))
    assert found.problems == []
    assert [(one.hex, one.name, one.steps) for one in found.placements] == [
        (hex, case(name), steps) for hex, stack in set_up for name, steps, _ in stack
    ]


@seeded
@given(set_ups, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]), st.booleans())
def test_every_encoding_that_windows_saves_gives_the_same_text(tmp_path_factory, set_up, encoding, typeset):
    text = "\r\n".join(written(set_up))
    text = text.replace("'", "\u2019").replace("-", "\u2013") if typeset else text
    path = tmp_path_factory.getbasetemp() / "set-up.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path).lstrip("\ufeff") == text


WORDS = ["A1.01:", "Bn", "HQ", "70", "(", ")", "[", "]", "[3]", ",", "(-)", "(each [2])", "Ghost", "2x", "marker", "**"]
OPENINGS = ["Add:", "Remove:", "Entry Area A:", "Off Map:", "Reinforcements:", "(all)", "Greif Teams Available:"]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from([*WORDS, *OPENINGS, "\n", "\n"]) | st.text(max_size=4), max_size=14).map(" ".join))
def test_any_text_is_either_read_or_reported(text):
    found = read_setup(f"{text}\nAllied Set Up:\nD9.09: 12 Eng Bn")
    assert (found.placements[-1].hex, found.placements[-1].name) == ("D9.09", "12 Eng Bn")
    assert all(problem.cause and problem.line >= 1 for problem in found.problems)


@seeded
@given(set_ups, st.data(), st.text("abcdefg ?!", min_size=1, max_size=30).filter(str.strip))
def test_a_line_of_nonsense_is_reported_under_its_own_number(set_up, data, nonsense):
    lines = written(set_up)
    at = data.draw(st.integers(0, len(lines)))
    found = read_setup("\n".join([*lines[:at], nonsense, *lines[at:]]))
    assert [problem.line for problem in found.problems] == [at + 1]
    assert len(found.placements) == sum(len(stack) for _, stack in set_up)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * (SIZE_LIMIT + 1), "at most 1,000,000 bytes"),
        (b"%PDF-1.7", "not plain text"),
        (b"ab\0\x81\x00", "not text"),
    ],
    ids=["too large", "a PDF", "binary"],
)
def test_a_file_that_is_no_set_up_is_refused_with_the_cause(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(BadFile, match=cause):
        read_text(tmp_path / "file")
