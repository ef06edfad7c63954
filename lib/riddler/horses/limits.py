"""How large a job each of the horses' calls takes on."""

MOST_DIGITS = 1000  # in the size of a field, for `bounds`
MOST_HORSES = 100_000  # on a track
MOST_STUDIED = 200  # horses in a `Knowledge`; horses, and races, in a search
MOST_WALKED = 100  # horses, for a walk through a plan's outcomes

MOST_RACES = 5_000  # in one run: every pair of MOST_WALKED, so only an endless plan
MOST_CHECKED_AT_ONCE = 100  # races on a reader's track, each against the earlier ones
MOST_RACES_TO_VERIFY = 5_000_000  # over all the outcomes: a few minutes' work
MOST_RACES_TO_WRITE_OUT = 2_000_000
MOST_RACES_TO_MARK = 500_000
SMALL_WALK = 100_000  # races: a plan with no more is walked with no horse renamed
MOST_PODIUMS_TRIED = 15_000  # one real field for each, within MOST_RACES_TRIED
MOST_RACES_TRIED = 2_000_000
RACES_SAMPLED = 20_000  # on real orders, at the least
MOST_BRANCHES = 120  # of a decision tree, after any one race

MOST_PLACES = 10  # in a `Knowledge`
MOST_PODIUMS = 100_000  # that it lists

MOST_RANKED = 1_000  # items in a `Ranking`
MOST_RESULTS = 500_000  # that it starts from: more than every pair of MOST_RANKED
