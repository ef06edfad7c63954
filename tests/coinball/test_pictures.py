"""How a solution draws itself."""

from collections import Counter

from riddler import coinball
from tests.coinball.test_solver import verdicts


def test_the_policy_map_counts_each_verdict():
    game = coinball.solve(30, "pass", lead=1)
    near = {s: v for s, v in verdicts(game).items() if s[0] <= 10 and abs(s[1]) <= 6}
    picture = game.policy_map(last=10, reach=6)
    for verdict, count in Counter(near.values()).items():
        assert f"{verdict} in {count}" in repr(picture)
    assert "no move" in repr(coinball.solve(4, first=False, pattern="A").policy_map())


def test_the_table_names_the_changed_rules_and_keeps_text_as_text():
    stakes = {"<b>": 1, "pass": 2}
    game = coinball.solve(2, stakes=stakes, accuracy=(0.6, 0.5), lead=-1, draw=0)
    html = game._repr_html_()
    for words in ("yours 60%, theirs 50%", "Head start</th><td>−1", "draw</th><td>0"):
        assert words in html
    assert f"{100 * float(game.win_probability):.4f}%" in html
    assert "<b><" not in html + game.policy_map()._repr_html_()
    assert "&lt;b&gt;" in html
    assert "Head start" not in coinball.solve(2)._repr_html_()
