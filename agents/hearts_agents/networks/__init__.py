"""What networks are shown, how their files are run, and the payoff that they are trained for."""
