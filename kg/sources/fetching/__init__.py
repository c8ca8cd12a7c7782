"""Asks OpenAlex, arXiv and Crossref for papers. Nothing else in `sources` uses the network."""
