"""HTTP to a store. No redirect is followed and no proxy is used, so only the addresses that the user gave are met."""

import os
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, Self

import httpx

from kg.errors import KgError
from kg.rdf.remote.credentials import ADVICE, Credentials

_CONNECT_SECONDS = 10
_PAUSES = (0.5, 1, 2, 4)
_LONGEST_PAUSE = 30
_PASSING_FAULTS = {408, 429, 500, 502, 503, 504}
_HELD_IN_MEMORY = 16 * 2**20
_EXCERPT = 400
# Virtuoso reports as a server error that a request has met one of its limits, which a retry would meet again.
_VIRTUOSO_LIMITS = {"SR171": "MaxQueryExecutionTime", "SR325": "TransactionAfterImageLimit"}


class StoreError(KgError):
    """A store cannot be reached, or has refused a request.

    `status` is None if no whole reply came. `retry_after` is in seconds, and None if trying again is of no use.
    """

    def __init__(self, message: str, status: int | None = None, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


@dataclass(frozen=True, slots=True)
class Reply:
    headers: httpx.Headers
    body: IO[bytes]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.body.close()


def checked_url(text: str) -> httpx.URL:
    """The messages leave the text out, for it may hold a password."""
    try:
        url = httpx.URL(text.strip())
        url.raw_host.decode().encode("idna")
    except (httpx.InvalidURL, ValueError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 2**16:
        raise KgError("A store's address must be a whole HTTP URL, such as http://127.0.0.1:7878/query")
    if url.userinfo:
        raise KgError(f"A store's address must not hold credentials, which others could read there. Set {ADVICE}.")
    return url


def shown(url: httpx.URL) -> str:
    """An address without its query string, which may hold a key."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


def spool() -> IO[bytes]:
    return SpooledTemporaryFile(_HELD_IN_MEMORY)


class Connection:
    def __init__(self, *, retrying: bool, patience: float | None) -> None:
        """`patience` is how many seconds the store may stay silent. With `retrying`, requests must bear repeating."""
        self._credentials = Credentials()
        self._pauses = _PAUSES if retrying else ()
        self._reached = False
        self._client = httpx.Client(
            auth=self._credentials,
            headers={"User-Agent": "paperkg"},
            timeout=httpx.Timeout(patience, connect=_CONNECT_SECONDS),
            verify=_tls_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")),
            trust_env=False,
        )

    def close(self) -> None:
        self._client.close()

    def post(self, url: httpx.URL, body: bytes | Mapping[str, str], headers: Mapping[str, str]) -> Reply:
        """Send bytes or a form, and receive the whole of a successful reply."""
        for pause in self._pauses:
            try:
                return self._post_once(url, body, headers)
            except StoreError as error:
                if error.retry_after is None:
                    raise
                time.sleep(min(max(pause, error.retry_after), _LONGEST_PAUSE))
        return self._post_once(url, body, headers)

    def _post_once(self, url: httpx.URL, body: bytes | Mapping[str, str], headers: Mapping[str, str]) -> Reply:
        content, form = (body, None) if isinstance(body, bytes) else (None, body)
        try:
            with self._client.stream("POST", url, content=content, data=form, headers=headers) as response:
                self._reached = True
                if not response.is_success:
                    raise self._refusal(url, response)
                return Reply(response.headers, _received(response))
        except (httpx.HTTPError, httpx.InvalidURL, NotImplementedError) as error:  # the last, for a rare kind of Digest
            cause = self._credentials.concealed(str(error).rstrip(".") or type(error).__name__)
            unreached = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            message = f"{shown(url)} {'cannot be reached' if unreached else 'broke off'}: {cause}."
            # An address that has never answered is more likely mistyped than busy.
            raise StoreError(message, retry_after=None if unreached and not self._reached else 0) from None

    def _refusal(self, url: httpx.URL, response: httpx.Response) -> StoreError:
        status = response.status_code
        if response.next_request:
            cause = f"it redirects to {shown(response.next_request.url)}, which is not followed."
        elif status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            cause = f"it refuses the credentials in {ADVICE}." if self._credentials.given else f"set {ADVICE}."
            if explanation := self._explanation(response):
                cause += f" It says: {explanation}"
        elif status == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            cause = "the request is too large for it. `kg publish --batch-size` makes smaller ones."
        else:
            cause = self._explanation(response) or f"{httpx.codes.get_reason_phrase(status)}."
        message = f"{shown(url)} answered {status}: {cause}"
        for code, setting in _VIRTUOSO_LIMITS.items():
            if code in cause:
                return StoreError(f"{message}. Raise {setting} in virtuoso.ini.", status)
        if status not in _PASSING_FAULTS:
            return StoreError(message, status)
        wait = response.headers.get("retry-after", "")[:6]
        return StoreError(message, status, int(wait) if wait.isdecimal() else 0)

    def _explanation(self, response: httpx.Response) -> str:
        """The first paragraph of a reply that is not a web page. Virtuoso's second repeats the request."""
        if "html" in response.headers.get("content-type", ""):
            return ""
        text = self._credentials.concealed(next(response.iter_text(1 << 16), ""))
        return " ".join(text.strip().partition("\n\n")[0].split())[:_EXCERPT]


@lru_cache(maxsize=1)
def _tls_context(authorities_file: str | None, authorities_folder: str | None) -> ssl.SSLContext:
    """Kept, because loading the authorities takes longer than a query. httpx reads the two variables itself."""
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        place = authorities_file or authorities_folder
        raise KgError(f"{place}: the certificate authorities cannot be read: {error.strerror or error}") from None


def _received(response: httpx.Response) -> IO[bytes]:
    body = spool()
    try:
        for block in response.iter_bytes():
            body.write(block)
    except BaseException:
        body.close()
        raise
    body.seek(0)
    return body
