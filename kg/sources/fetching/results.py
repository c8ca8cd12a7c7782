"""Pages through the answer to a query, and accounts for every paper that was promised."""

import heapq
import json
from collections.abc import Iterator
from itertools import chain

from kg.errors import FetchError
from kg.records import ServiceQuery
from kg.sources.fetching.client import Client, ResultPage
from kg.sources.fetching.services import Parameters, paging, searches


class Results:
    """Yields each paper once, as the service wrote it, and asks for a page only when it is needed."""

    def __init__(self, client: Client, query: ServiceQuery) -> None:
        self._client, self._query, self._searches = client, query, searches(query)
        self._size = min(client.service.page_size, (not query.ids and query.max) or client.service.page_size)
        self._first_pages: dict[int, ResultPage] = {}
        self.missing = 0  # papers that the service counted and then did not send

    def count(self) -> int:
        """How many papers match. One that cites papers of several batches counts in each."""
        if self._query.ids and not self._query.citing:
            return len(self._query.ids)
        self._first_pages = {place: self._page(each, 0, "*", 0) for place, each in enumerate(self._searches)}
        return sum(page.total for page in self._first_pages.values())

    def __iter__(self) -> Iterator[str]:
        seen: set[str] = set()
        streams = map(self._items, range(len(self._searches)))
        most_cited_first = heapq.merge(*streams, key=_fewer_citations) if self._query.citing else None
        for key, item in most_cited_first or chain.from_iterable(streams):
            if key not in seen:
                seen.add(key)
                yield item

    def _page(self, search: Parameters, received: int, cursor: str, number: int | None) -> ResultPage:
        service = self._client.service
        expected = received > 0 and service.name == "arxiv"  # it sometimes sends an empty page in the middle
        return self._client.page(search | paging(service, self._size, received, cursor), number, expected=expected)

    def _items(self, place: int) -> Iterator[tuple[str, str]]:
        seen: set[str] = set()
        total, service = 0, self._client.service
        # Crossref's cursor lives on its server: it expires in minutes, and moves on even if a reply is lost.
        for is_second_pass in (False, True) if service.name == "crossref" else (False,):
            try:
                for page in self._pages(place, is_kept=not is_second_pass):
                    total = min(page.total or total, service.most_results or page.total or total)
                    yield from page.items.items()
                    seen.update(page.items)
            except FetchError as error:
                if service.name != "crossref" or is_second_pass or "cursor" not in str(error).lower():
                    raise
            else:
                if len(seen) >= total:
                    break
        self.missing += max(0, total - len(seen))

    def _pages(self, place: int, *, is_kept: bool) -> Iterator[ResultPage]:
        search, service = self._searches[place], self._client.service
        page = self._first_pages.pop(place, None) or self._page(search, 0, "*", 0 if is_kept else None)
        received, number, earlier = len(page.items), 0, page
        yield page
        while page.items and received < min(page.total, service.most_results or page.total):
            if not page.cursor and (service.name != "arxiv" or "id_list" in search):
                return
            number += 1
            earlier, page = page, self._page(search, received, page.cursor, number if is_kept else None)
            if page.items.keys() == earlier.items.keys():
                return
            received += len(page.items)
            yield page


def _fewer_citations(pair: tuple[str, str]) -> int:
    return -int(json.loads(pair[1]).get("cited_by_count") or 0)
