"""The certificate for the top seven: python -m bench.open.top_seven FILE

It is written to FILE, unless that exists, and then checked. Then the plan is followed
through every outcome.
"""

import json
import sys
from pathlib import Path

from bench.horses_long import longest_run
from riddler import horses

if __name__ == "__main__":
    file = Path(sys.argv[1])
    if not file.exists():
        steps = horses.certify(places=7, time_limit=None)
        file.write_text(json.dumps(steps, separators=(",", ":")))
    races = horses.check_certificate(json.loads(file.read_text()), places=7)
    print(f"The top seven need at least {races} races.")
    most = longest_run(horses.best_plan(places=7, time_limit=None), 25, 5, 7)
    print(f"The plan is right in every outcome, and takes at most {most}.")
