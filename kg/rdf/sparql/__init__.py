"""SPARQL 1.1 queries: checking them, running them in a process that can be stopped, and their results."""
