"""Data sets, tasks and code links: what a paper's methods are used on."""
