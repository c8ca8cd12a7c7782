"""Stand-ins for OpenAlex, arXiv and Crossref, which page as those do and can be told to fail."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from kg.pipeline import enrichment
from kg.sources.fetching import client, services


def work(number, title=None, authors=None, abstract="", **more):
    index = {}
    for place, word in enumerate(abstract.split()):
        index.setdefault(word, []).append(place)
    return {
        "id": f"https://openalex.org/W{10000 + number}",
        "doi": f"https://doi.org/10.5555/{number}",
        "title": title or f"Ferns of valley {number}",
        "publication_year": 2020,
        "authorships": [{"author": {"display_name": name}} for name in authors or ["Mira Tarn"]],
        "abstract_inverted_index": index or None,
        "cited_by_count": number,
        **more,
    }


def feed(entries, total):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
        f"<o:totalResults>{total}</o:totalResults>{''.join(entries)}</feed>"
    )


class StandIn:
    def __init__(self):
        self.works = [work(number) for number in range(25)]
        self.requests = []  # each one's parameters
        self.times = []
        self.script = {}  # by a request's number, from 0: a status, headers and body, or a function that gives them
        self.scrolled = None

    def answer(self, path, asked):
        number = len(self.requests)
        self.requests.append(asked)
        self.times.append(time.monotonic())
        if scripted := self.script.get(number):
            return scripted() if callable(scripted) else scripted
        return getattr(self, path.split("/")[1])(asked)

    def openalex(self, asked):
        assert int(asked["per_page"]) <= 100
        found = self.works
        if words := set(asked.get("search", "").split()):
            texts = [(each, f"{each['title']} {' '.join(each['abstract_inverted_index'] or ())}") for each in found]
            found = [each for each, text in texts if 2 * len(words & set(text.lower().split())) > len(words)]
        for name, _, values in (each.partition(":") for each in asked.get("filter", "").split(",") if each):
            field = {"openalex": "id", "cites": "referenced_works", "authorships.author.orcid": "authorships"}.get(name)
            found = [
                each for each in found if any(f'{v}"' in json.dumps(each.get(field or name)) for v in values.split("|"))
            ]
        if "sort" in asked:
            found = sorted(found, key=lambda each: -each["cited_by_count"])
        start = int(asked.get("cursor", "*").replace("*", "0"))
        end = start + int(asked["per_page"])
        meta = {"count": len(found), "next_cursor": str(end) if start < len(found) else None}
        return 200, {}, json.dumps({"meta": meta, "results": found[start:end]})

    def crossref(self, asked):
        """Its cursor is the same for every page, and the place is kept on the server."""
        if asked["cursor"] == "*":
            self.scrolled = 0
        elif self.scrolled is None:
            return (
                404,
                {},
                json.dumps({"status": "failed", "message": [{"message": "Cursor specified but it is invalid"}]}),
            )
        items = [{"DOI": each["doi"][16:], "title": [each["title"]], "type": "journal-article"} for each in self.works]
        items = [each for each in items if "filter" not in asked or f"doi:{each['DOI']}" in asked["filter"].split(",")]
        start, self.scrolled = self.scrolled, self.scrolled + int(asked["rows"])
        page = {"total-results": len(items), "next-cursor": "scroll", "items": items[start : self.scrolled]}
        return 200, {}, json.dumps({"status": "ok", "message": page})

    def arxiv(self, asked):
        entries = [
            f"<entry><id>http://arxiv.org/abs/2001.{number:05}v1</id><title>{each['title']}</title>"
            "<published>2020-01-01</published><author><name>Mira Tarn</name></author></entry>"
            for number, each in enumerate(self.works)
            if "id_list" not in asked or f"2001.{number:05}" in asked["id_list"]
        ]
        start = int(asked["start"])
        return 200, {}, feed(entries[start : start + int(asked["max_results"])], len(entries))


@contextmanager
def serving(monkeypatch, cache):
    """Pages hold ten papers here, and the pauses are short."""
    stand_in = StandIn()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            status, headers, body = stand_in.answer(address.path, dict(parse_qsl(address.query)))
            with suppress(OSError):
                self.send_response(status)
                for name, value in {"Content-Length": len(body.encode()), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name, service in services.SERVICES.items():
            monkeypatch.setenv(f"KG_{name.upper()}_URL", f"http://127.0.0.1:{server.server_port}/{name}")
            monkeypatch.setitem(services.SERVICES, name, replace(service, page_size=10, interval=0))
        monkeypatch.setattr(enrichment, "OPENALEX", services.SERVICES["openalex"])
        monkeypatch.setattr(client, "FIRST_PAUSE", 0.001)
        monkeypatch.setattr(client, "user_cache_path", lambda *_, **__: cache)
        try:
            yield stand_in
        finally:
            server.shutdown()
