"""Adds what is newly public to the list of promises, and never removes a line: `python -m scripts.pin_surface`."""

import dataclasses
import inspect
from collections.abc import Iterator
from pathlib import Path

import rdflib

import kg
from kg.assets import ONTOLOGY
from kg.corrections import Corrections
from kg.pipeline.options import BuildOptions, BuildSummary
from kg.questions.library import library
from kg.rdf.namespaces import VOCABULARIES
from kg.selection import FilterArguments
from scripts.command_docs import choices, commands

PROMISES = Path(__file__).resolve().parent.parent / "tests" / "promises" / "surface.txt"


def promised() -> set[str]:
    return set(PROMISES.read_text(encoding="utf-8").splitlines())


def offered() -> set[str]:
    return {*_command_line(), *_python(), *_vocabulary()}


def _command_line() -> Iterator[str]:
    for name, command in commands():
        yield name
        for parameter in command.params:
            flags = [*parameter.opts, *parameter.secondary_opts] if parameter.param_type_name == "option" else []
            yield from (f"{name} {flag}" for flag in flags)
            for choice in choices(command, parameter):
                yield " ".join([name, *flags[:1], choice])
    for query in library():
        yield f"kg query {query.name}"
        yield from (f"kg query {query.name} --param {parameter.name}" for parameter in query.parameters)
    for table in dataclasses.fields(Corrections):
        entry = table.type.__args__[0]
        yield from (f"corrections.toml {table.name.replace('_', '.')} {key.name}" for key in dataclasses.fields(entry))


def _python() -> Iterator[str]:
    members = {f"kg.{name}": getattr(kg, name) for name in kg.__all__}
    members |= {f"KnowledgeGraph.{name}": getattr(kg.KnowledgeGraph, name) for name in dir(kg.KnowledgeGraph)}
    for name, member in members.items():
        if "._" not in name:
            yield f"python {name}"
            parameters = inspect.signature(member).parameters.values() if inspect.isfunction(member) else ()
            for place, parameter in enumerate(parameters):
                position = f" at {place}" if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
                if parameter.name != "self":
                    yield f"python {name}({parameter.name}{position})"
    for keywords in (BuildOptions, FilterArguments, BuildSummary):
        yield from (f"python {keywords.__name__}.{name}" for name in keywords.__annotations__)


def _vocabulary() -> Iterator[str]:
    yield from (f"prefix {prefix}: {namespace}" for prefix, namespace in VOCABULARIES.items())
    for term in rdflib.Graph().parse(ONTOLOGY / "kg.ttl").subjects():
        if str(term).startswith(VOCABULARIES["kg"]):
            yield f"term kg:{str(term).removeprefix(VOCABULARIES['kg'])}"


if __name__ == "__main__":
    PROMISES.write_text("\n".join(sorted(promised() | offered())) + "\n", encoding="utf-8", newline="\n")
