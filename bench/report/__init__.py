"""Turns runs of inarow-bench into results/: data, charts and one page."""
