"""What the solvers share: argument checks, exact numbers, strategies and results."""
