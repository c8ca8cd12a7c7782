"""The listing copied from a paper-search page."""
