from hearts_game.faces.tui.app import ReviewApp
from hearts_game.table.history import read_history
from sessions import SAMPLES, Player, window


async def test_paging_to_a_damaged_hand_says_why_and_stays_put(tmp_path):
    first = (SAMPLES / "records-v1.jsonl").read_text().splitlines()[0]
    (tmp_path / "cut.jsonl").write_text(f"{first}\n{first[:50]}")
    with window(read_only=True) as lobby:
        async with ReviewApp(lobby.store, read_history(tmp_path / "cut.jsonl")).run_test() as pilot:
            await Player(pilot).press("n")
            await Player(pilot).sees("Hand 1 of 2")
            assert "line 2: the file is truncated" in [*pilot.app._notifications][-1].message
