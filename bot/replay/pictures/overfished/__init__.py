"""Overfished's pictures: the council's board, the closing chart and the link preview."""
