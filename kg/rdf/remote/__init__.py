"""Triple stores elsewhere, reached by the SPARQL 1.1 protocols: publishing a graph to one, and querying it there."""

from kg.schema import DEFAULT_BASE

# The same for every graph, so that a query needs no local graph to know it.
DEFAULT_NAMED_GRAPH = DEFAULT_BASE + "dataset"

USER_VARIABLE = "KG_STORE_USER"
PASSWORD_VARIABLE = "KG_STORE_PASSWORD"
TOKEN_VARIABLE = "KG_STORE_TOKEN"
