"""Taking changes back, recovering what a manifest has lost, and the one command that deletes records."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from kg.errors import GraphError, NameLookupError
from kg.pipeline.builder import applied_state, rebuild
from kg.pipeline.options import BuildOptions, BuildSummary
from kg.store.folder import GraphFolder
from kg.store.history import State
from kg.store.manifest import Manifest, Source
from kg.table import Row, Table
from kg.text import counted


def history(folder: GraphFolder) -> Table:
    manifest = folder.manifest()
    rows = [
        Row(number=change.number, time=change.time, change=change.description)
        for change in reversed(folder.history.up_to(manifest.change))
    ]
    return Table(("number", "time", "change"), rows, [] if rows else ["No change has been recorded yet."])


def undo(folder: GraphFolder, options: BuildOptions, *, redo: bool) -> BuildSummary:
    summary = BuildSummary()
    with folder.writing() as before:
        applied, text = applied_state(folder, before), folder.corrections_as_they_are()
        if text != applied.corrections:  # an edit by hand is the last change, and is kept like any other
            edit = folder.history.add(
                before.change, "change", "Edited corrections.toml", applied, replace(applied, corrections=text)
            )
            before = replace(before, change=edit)
        change = folder.history.to_reverse(before.change, redo=redo)
        state = change.after if redo else change.before
        summary.changes.append(f"{'Made again' if redo else 'Took back'} change {change.number}: {change.description}")
        wanted = replace(before, sources=state.sources, settings=state.settings)
        rebuild(folder, before, wanted, summary, options, restored=("redo" if redo else "undo", state.corrections))
    return summary


def recover(folder: GraphFolder, names: Sequence[str], options: BuildOptions) -> BuildSummary:
    """Bring back the stored sources of these names or, with none, those that the manifest has lost."""
    summary = BuildSummary()
    with folder.writing(salvage=_last_manifest) as before:
        known = _known_sources(folder)
        absent = sorted(folder.records.digests() - {source.digest for source in before.sources})
        stored = [known.get(each) or folder.records.unnamed_source(each) for each in absent]
        if names:
            found = list(dict.fromkeys(_named(stored, name) for name in names))
        else:
            found = [source for source in stored if source.digest not in before.retired]
        if before.generation and not found:
            raise GraphError("Nothing is lost. `kg undo` takes back a change, and `kg recover NAME` a dropped source.")
        summary.changes += [f"{each.name}: recovered, with its {counted(each.records, 'record')}" for each in found]
        if not before.generation:
            summary.changes.insert(0, "Made paperkg.json again")
        sources = tuple(sorted([*before.sources, *found], key=lambda each: (each.name, each.digest)))
        rebuild(folder, before, replace(before, sources=sources), summary, options)
    return summary


def prune(folder: GraphFolder) -> BuildSummary:
    """Delete the history, and the records of every source that the graph does not have now."""
    summary = BuildSummary()
    with folder.writing() as before:
        known, changes = _known_sources(folder), len(folder.history.up_to(before.change))
        for each in sorted(folder.records.digests() - {source.digest for source in before.sources}):
            folder.records.file(each).unlink()
            summary.changes.append(f"{known[each].name if each in known else each[:8]}: its stored records are deleted")
        folder.commit(replace(before, change="", retired=()))
        folder.history.clear()
        folder.registries.delete_all_but(before.settings.registry)
        summary.changes.append(f"Deleted the history of {counted(changes, 'change')}")
    return summary


def _known_sources(folder: GraphFolder) -> dict[str, Source]:
    states = (state for _, change in folder.history.every() for state in (change.before, change.after))
    return {source.digest: source for state in states for source in state.sources}


def _last_manifest(folder: GraphFolder) -> Manifest:
    """What the history says of a manifest that is lost. Without one, every stored source counts as lost."""
    changes = dict(folder.history.every())
    name = max(changes, key=lambda each: (datetime.fromisoformat(changes[each].time), each), default="")
    state = changes[name].after if name else State()
    earlier = {source.digest for change in folder.history.up_to(name) for source in change.before.sources}
    retired = tuple(sorted(earlier - {source.digest for source in state.sources}))
    return Manifest(sources=state.sources, settings=state.settings, change=name, retired=retired)


def _named(stored: Sequence[Source], name: str) -> Source:
    found = [each for each in stored if name in (each.name, each.digest[:8], each.digest)]
    if len(found) == 1:
        return found[0]
    listed = "".join(f"\n  {each.digest[:8]}  {each.name} ({counted(each.records, 'record')})" for each in stored)
    raise NameLookupError(f"{name}: give the name or hash of one source that is kept{':' + listed if stored else '.'}")
