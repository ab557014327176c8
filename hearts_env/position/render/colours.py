"""The colours that the image and the notebook's drawing share."""

FELT, INK, RED, PAPER, GOLD = "#17603c", "#1b1b1b", "#c62828", "#fbfaf5", "#ffd54f"
