def test_only_the_seat_that_must_decide_gets_a_hint_and_asking_changes_nothing(seats):
    allied, german = seats
    before = allied.get("view")
    assert german.request("GET", "hint").status_code == 422
    assert allied.other("spectator").request("GET", "hint").status_code == 403

    advice = allied.get("hint")
    assert allied.get("view") == before
    assert advice["reason"]
    assert allied.play(*(step["action"] for step in advice["steps"]))["at"] > before["at"]
