"""What the rules are written with: bitboards, the random generator and a few CPU instructions."""
