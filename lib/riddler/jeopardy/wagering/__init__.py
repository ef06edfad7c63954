"""Final Jeopardy! between rivals: what each wager is worth, and the best ones."""
