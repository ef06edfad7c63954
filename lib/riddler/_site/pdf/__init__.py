"""The book and its problem sheets, on paper."""
