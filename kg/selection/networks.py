"""The options by which a user changes a declared network: its counting, thresholds and kinds of node."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias, cast, get_args

from kg.errors import KgError
from kg.schema import ANY, KINDS, RELATIONS, Direct, Network, Shared, full, kind_named, network_named, newman
from kg.selection.arguments import as_names, check_choice, check_number
from kg.selection.filters import FilterArguments

Counting: TypeAlias = Literal["full", "fractional"]
Normalization: TypeAlias = Literal["none", "association"]


class NetworkArguments(FilterArguments, total=False):
    """The filters, and the options of a network. One that is not given keeps the network's own value."""

    with_kinds: str | Sequence[str] | None  # further kinds of node for the network `all`
    counting: Counting | None
    min_shared: int | None
    min_papers: int | None
    min_citations: int | None
    normalize: Normalization | None


_OPTIONS = ("with_kinds", "counting", "min_shared", "min_papers", "min_citations", "normalize")


def split_options(arguments: Mapping[str, Any]) -> tuple[FilterArguments, dict[str, Any]]:
    """The filters, and those options of a network that were given."""
    filters = {name: value for name, value in arguments.items() if name not in _OPTIONS}
    options = {name: arguments[name] for name in _OPTIONS if arguments.get(name) not in (None, [], ())}
    return cast(FilterArguments, filters), options


def adjusted(name: str, options: Mapping[str, Any]) -> Network:
    """Refuses an option that the network would ignore."""
    network, changes = network_named(name), {}
    for option in ("counting", "min_shared"):
        if option in options and not isinstance(network.projection, Shared):
            flag = option.replace("_", "-")
            raise KgError(f"--{flag} does not apply to the network {name}. It suits those like cocitation or coupling.")
    if "min_papers" in options and network.kinds == ("paper",):
        raise KgError(
            f"--min-papers does not apply to the network {name}, whose nodes are papers. Try --min-citations."
        )
    for option in ("min_shared", "min_papers", "min_citations"):
        if option in options:
            check_number(option, options[option], 0)
            changes[option] = options[option]
    if "counting" in options:
        check_choice(options["counting"], get_args(Counting))
        changes["weight"] = full if options["counting"] == "full" else newman
    if "normalize" in options:
        check_choice(options["normalize"], get_args(Normalization))
        changes["normalization"] = options["normalize"]
    network = replace(network, **changes)
    return _with_kinds(network, as_names(options["with_kinds"])) if "with_kinds" in options else network


def _with_kinds(network: Network, names: Sequence[str]) -> Network:
    """Adds the kinds, by either name or plural, with every relation that ties them to the network's others."""
    if not isinstance(network.projection, Direct) or len(network.kinds) < 2:
        raise KgError(f"--with adds kinds of node to the network all, and does not apply to {network.name}.")
    singular = {kind.plural: kind.name for kind in KINDS}
    added = [kind for name in names if (kind := kind_named(singular.get(name, name))).name not in network.kinds]
    new = tuple(dict.fromkeys(kind.name for kind in added))
    kinds, own = (*network.kinds, *new), [kind.relation for kind in added]
    relations = [
        each
        for each in RELATIONS
        if each in own
        or ({each.source, each.target} <= {*kinds, ANY} and not {each.source, each.target}.isdisjoint(new))
    ]
    # The last relation between two nodes names their link, so the network's own stay last.
    return replace(network, kinds=kinds, projection=Direct((*relations, *network.projection.relations)))
