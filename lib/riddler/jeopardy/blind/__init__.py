"""Playing without knowing where the Daily Doubles are."""
