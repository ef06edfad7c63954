"""What a puzzle's answer puts in bold."""

import re


def headlines(answer):
    return re.findall(r"\*\*(.+?)\*\*", answer.sentence)
