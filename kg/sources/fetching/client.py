"""HTTP to one service: paced, tried again on passing faults, and with each good reply kept until the job ends."""

import gzip
import logging
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from urllib.parse import quote, quote_plus

import httpx
import tenacity
from platformdirs import user_cache_path

import kg
from kg.errors import FetchError, KgError
from kg.files import atomic_write
from kg.runtime import Progress
from kg.text import digest, printable, shortened

ATTEMPTS = 5
FIRST_PAUSE = 1.0  # seconds, doubled after each failure
LONGEST_PAUSE = 120  # a service that asks for more has ended the day's work
SILENCE = 30.0  # seconds without a byte; a whole reply may take four times as long
KEPT_FOR = 3 * 24 * 3600
_LARGEST_REPLY = 256 << 20
_PASSING_FAULTS = {408, 429, 500, 502, 503, 504}
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class PassingError(FetchError):
    """A fault that another try may not meet."""

    def __init__(self, message: str, pause: float = 0) -> None:
        super().__init__(message)
        self.pause = pause


@dataclass(frozen=True, slots=True)
class ResultPage:
    items: dict[str, str]  # each paper's id, and the paper as a line of JSON or an element of XML
    total: int
    cursor: str = ""  # of the next page


@dataclass(frozen=True, slots=True)
class Service:
    title: str
    address: str
    path: str
    read_page: Callable[[bytes], ResultPage]  # raises ValueError, LookupError or TypeError if the reply is no page
    complaint: Callable[[bytes], str]  # what an error reply says
    page_size: int
    interval: float  # seconds between requests
    most_results: int | None = None
    envelope: tuple[str, str] = field(default=("", ""))  # what makes a file of the items

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def url(self) -> httpx.URL:
        variable = f"KG_{self.title.upper()}_URL"
        base = (os.environ.get(variable) or self.address).strip().rstrip("/")
        with suppress(httpx.InvalidURL):
            url = httpx.URL(base.removesuffix(self.path).removesuffix(self.path.rpartition("/")[0]) + self.path)
            if url.scheme in ("http", "https") and url.host:
                return url
        raise KgError(f"{variable} must be a whole HTTP address, such as {self.address}")


class Client:
    def __init__(self, service: Service, http: httpx.Client, folder: Path, progress: Progress) -> None:
        self.service, self._http, self._folder, self._progress = service, http, folder, progress
        self._key = os.environ.get("OPENALEX_API_KEY", "").strip() if service.name == "openalex" else ""
        self._mailto = os.environ.get("KG_MAILTO", "").strip() if service.name == "crossref" else ""
        self._free_at = 0.0

    def page(self, parameters: Mapping[str, str], number: int | None = 0, *, expected: bool = False) -> ResultPage:
        """The reply that an unfinished job kept, or else a new one. One without a `number` is never kept.

        An `expected` page that stays empty at every try is returned so.
        """
        file = self._folder / f"{digest(repr(sorted(parameters.items())), str(number))}.gz"
        if number is not None:
            with suppress(OSError, EOFError, ValueError, zlib.error):
                return self.service.read_page(gzip.decompress(file.read_bytes()))
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingError)
            | tenacity.retry_if_result(lambda reply: expected and not reply[0].items),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=self._pause,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        try:
            page, body = retrying(self._ask, parameters)
        except PassingError as error:
            raise FetchError(f"{error} It was tried {ATTEMPTS} times.") from None
        if number is not None and (page.items or not expected):
            with suppress(KgError), atomic_write(file) as stream:  # without a cache folder there is only no resuming
                stream.write(gzip.compress(body, 1))
        return page

    def forget(self) -> None:
        """The job has ended, so the next one asks afresh."""
        shutil.rmtree(self._folder, ignore_errors=True)

    def without_key(self, text: str) -> str:
        for spelling in (self._key, quote(self._key, safe=""), quote_plus(self._key)) if self._key else ():
            text = text.replace(spelling, "[key]")
        return text

    def _pause(self, state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "pause", 0)
        pause = float(max(asked, FIRST_PAUSE * 2 ** (state.attempt_number - 1)))
        self._progress(f"Waiting {pause:.0f} s to ask {self.service.title} again", 0, None)
        return pause

    def _ask(self, parameters: Mapping[str, str]) -> tuple[ResultPage, bytes]:
        title, own = self.service.title, {"api_key": self._key, "mailto": self._mailto}
        time.sleep(max(0, self._free_at - time.monotonic()))
        try:
            sent = {**parameters, **{name: value for name, value in own.items() if value}}
            with self._http.stream("GET", self.service.url, params=sent) as response:
                body = _whole(response, title)
        except httpx.TimeoutException:
            raise PassingError(f"{title} stopped answering.") from None
        except httpx.HTTPError as error:
            raise PassingError(f"{title} cannot be reached: {self.without_key(str(error)).rstrip('.')}.") from None
        finally:
            self._free_at = time.monotonic() + self.service.interval
        if len(self._key) > 7:  # some replies quote the request
            body = body.replace(self._key.encode(), b"[key]")
        if response.status_code != 200:
            raise self._refusal(response, body)
        try:
            return self.service.read_page(body), body
        except (ValueError, LookupError, TypeError):
            if b"<html" in body[:1000].lower() or "html" in response.headers.get("content-type", ""):
                raise FetchError(
                    f"{title} answered with a web page and not with data. A proxy or a login page may be in the way."
                ) from None
            if said := self._complaint(body):
                raise FetchError(f"{title} answered with an error{said}.") from None
            raise PassingError(f"{title} sent a reply that cannot be read.") from None

    def _complaint(self, body: bytes) -> str:
        with suppress(ValueError, LookupError, TypeError):
            if said := self.without_key(self.service.complaint(body)):
                return f": {shortened(printable(said), 300).rstrip('.')}"
        return ""

    def _refusal(self, response: httpx.Response, body: bytes) -> FetchError:
        status, said, pause = response.status_code, self._complaint(body), _seconds(response.headers.get("retry-after"))
        message = f"{self.service.title} answered {status}{said}."
        if self.service.name == "openalex":
            is_spent = response.headers.get("x-ratelimit-remaining") == "0" or "budget" in said.lower()
            if status == 429 and (pause > LONGEST_PAUSE or (is_spent and not pause)):
                more = "" if self._key else " A free key in OPENALEX_API_KEY raises it."
                renewal = pause or _seconds(response.headers.get("x-ratelimit-reset"))
                when = f"in {_duration(renewal)}" if renewal else "at midnight UTC"
                return FetchError(f"{message} Its daily budget is used up, and is renewed {when}.{more}")
            if status == 401:
                return FetchError(f"{message} {'Check' if self._key else 'Put a free key in'} OPENALEX_API_KEY.")
        if pause > LONGEST_PAUSE:
            return FetchError(f"{message} It asks for a pause of {_duration(pause)}.")
        is_throttled = status == 403 and (pause or "rate limit" in said.lower())
        return PassingError(message, pause) if status in _PASSING_FAULTS or is_throttled else FetchError(message)


@contextmanager
def connect(service: Service, job: str, progress: Progress) -> Iterator[Client]:
    """A client for a job, which finds the replies that an earlier try at the same job got."""
    url, jobs = service.url, user_cache_path("paperkg", appauthor=False) / "fetches"
    with suppress(OSError):
        for folder in jobs.iterdir():
            if time.time() - folder.stat().st_mtime > KEPT_FOR:
                shutil.rmtree(folder)
    headers = {"User-Agent": f"paperkg/{kg.__version__}"}
    # No redirect is followed, since it would carry the key to another host.
    with httpx.Client(headers=headers, timeout=SILENCE, trust_env=url.host not in _LOOPBACK) as http:
        client = Client(service, http, jobs / digest(str(url), job), progress)

        def redact(record: logging.LogRecord) -> bool:
            record.msg, record.args = client.without_key(record.getMessage()), ()
            return True

        logging.getLogger("httpx").addFilter(redact)  # it logs each address
        try:
            yield client
        finally:
            logging.getLogger("httpx").removeFilter(redact)


def _whole(response: httpx.Response, title: str) -> bytes:
    body, deadline = bytearray(), time.monotonic() + 4 * SILENCE
    for block in response.iter_bytes():
        body += block
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
        if len(body) > _LARGEST_REPLY:
            raise FetchError(f"{title} sent a reply of more than {_LARGEST_REPLY >> 20} MB.")
    return bytes(body)


def _seconds(header: str | None) -> float:
    """A pause that is given in seconds, or as the date of its end."""
    if header and header.strip().replace(".", "", 1).isdecimal():
        return float(header)
    try:
        return max(0, (parsedate_to_datetime(header or "") - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return 0


def _duration(seconds: float) -> str:
    return f"{seconds / 3600:.1f} hours" if seconds > 5400 else f"{seconds / 60:.0f} minutes"
