"""Comparisons of run folders: names, statistics, tables and the page."""
