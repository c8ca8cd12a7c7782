"""Decides which records are one paper, which byline entries one person, and which labels one category."""
