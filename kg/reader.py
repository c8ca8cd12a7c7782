"""A safe way to read a graph folder while other commands may be changing it."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from kg.errors import DamagedGraphError, KgError
from kg.runtime import Progress, no_progress
from kg.selection import FilterArguments, Filters, Selection
from kg.selection.networks import NetworkArguments, adjusted, split_options
from kg.store.catalog import open_catalog
from kg.store.folder import GraphFolder
from kg.store.generation import Generation
from kg.store.manifest import Manifest
from kg.text import counted

DEFAULT_PATH = "papers.kg"
PATH_VARIABLE = "KG_GRAPH"

log = logging.getLogger("kg")


class GraphReader:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        chosen = path or os.environ.get(PATH_VARIABLE) or DEFAULT_PATH
        self.folder = GraphFolder(os.path.expanduser(chosen))  # noqa: PTH111 (Path raises on an unknown user)
        self.progress: Progress = no_progress
        self._warned_of: set[str] = set()

    @contextmanager
    def snapshot(self, filters: FilterArguments | None = None) -> Iterator[tuple[Manifest, Selection]]:
        """The newest finished build, which stays whole until the block ends, and its papers that pass the filters."""
        chosen = Filters.of(**(filters or {}))
        with ExitStack() as stack:
            manifest, generation = self._lease(stack)
            yield manifest, Selection(stack.enter_context(open_catalog(generation)), chosen, self.progress)

    @contextmanager
    def select(self, filters: FilterArguments | None = None, *, warn: bool = False) -> Iterator[Selection]:
        """The papers that pass the filters. With `warn`, it says why if there are none."""
        with self.snapshot(filters) as (_, selection):
            if warn and not selection.size:
                log.warning("%s", selection.why_empty())
            yield selection

    @contextmanager
    def select_network(self, network: str | None, arguments: NetworkArguments) -> Iterator[Selection]:
        """Likewise, with a network's options applied to the network of this name."""
        filters, options = split_options(arguments)
        if options and network is None:
            raise KgError("Name the network that these options are for.")
        with self.select(filters, warn=True) as selection:
            if options and network:
                selection.adjusted[network] = adjusted(network, options)
            yield selection

    def _lease(self, stack: ExitStack) -> tuple[Manifest, Generation]:
        """Derived files that are missing, or are another release's, are remade first."""
        held = self.folder.manifest()
        try:
            manifest, generation = stack.enter_context(self.folder.reading())
        except DamagedGraphError as damage:
            from kg.pipeline.builder import remake, stand_in

            if self.folder.is_read_only:
                return held, stack.enter_context(stand_in(self.folder, held, self.progress).lease())
            log.warning("%s: remaking the derived files from the stored records: %s", self.folder.path, damage.cause)
            remake(self.folder, held, self.progress)
            manifest, generation = stack.enter_context(self.folder.reading())
        self._warn_of_slips(manifest)
        return manifest, generation

    def _warn_of_slips(self, manifest: Manifest) -> None:
        """Say each thing once."""
        folder, slips = self.folder, {}
        if (current := folder.corrections_digest()) != manifest.corrections:
            slips[current] = (
                f"{folder.corrections_file} has changed since the last build; `kg build` applies it"
                if folder.corrections_as_they_are().strip()
                else f"{folder.corrections_file} is missing or empty; `kg undo` restores it, and `kg build` drops its "
                "corrections"
            )
        # A build that has just ended stores sources which this manifest cannot know.
        if (unlisted := folder.unlisted(manifest)) and folder.manifest() == manifest:
            slips[min(unlisted)] = (
                f"{folder.path} holds the records of {counted(len(unlisted), 'source')} that paperkg.json does not "
                "list; `kg recover` adds them to the graph, and `kg prune` deletes them"
            )
        for slip in slips.keys() - self._warned_of:
            log.warning("%s", slips[slip])
        self._warned_of.update(slips)
