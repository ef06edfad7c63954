from riddler.horses.answer import answer
from tests.answers import headlines


def test_the_answer_is_seven():
    assert headlines(answer()) == ["seven races"]
    assert str(answer()).endswith("no plan is sure to finish in six.")
