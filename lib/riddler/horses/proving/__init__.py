"""What judges a plan: it proves it, marks it, writes it out or beats it."""
