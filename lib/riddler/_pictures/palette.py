"""The colours of every figure and picture, and what each one stands for."""

# Okabe and Ito's, which colour-blind readers can tell apart. Lines take them in turn.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = COLOURS
INK, GREY, PALE = "#22262B", "#6E757D", "#E6E9EC"

# Each pair differs in lightness too, for a picture that is printed in grey.
SAFE, BOLD = BLUE, GOLD  # rush or stay; pass or spin
EITHER = PURPLE  # the two moves are as good
WIN, LOSS = GREEN, "#F0928A"
IDEAS = {"rush": SAFE, "stay": SAFE, "pass": BOLD, "spin": BOLD}
