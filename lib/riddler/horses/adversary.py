"""The adversary of the chapter's proof, who makes up each result when asked for it."""

from collections.abc import Iterable

from riddler.horses.knowledge import Knowledge
from riddler.horses.rules import Result


def adversary(known: Knowledge, runners: Iterable[int]) -> Result:
    """Decide a race so that six can never settle the podium.

    A horse has more known betters than any horse known to be
    faster, so this never contradicts an earlier result.
    """

    def form(horse: int) -> tuple[int, int]:
        # If any runner has lost before, such a runner comes last.
        # If none has, a runner that has won before comes first.
        return len(known.faster(horse)), -len(known.slower(horse))

    return tuple(sorted(runners, key=form))
