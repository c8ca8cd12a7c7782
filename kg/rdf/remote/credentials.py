"""Proves who the user is, from the environment, in the way that the store asks for."""

import base64
import os
import re
from collections.abc import Generator

import httpx

from kg.errors import KgError
from kg.rdf.remote import PASSWORD_VARIABLE, TOKEN_VARIABLE, USER_VARIABLE

ADVICE = f"{USER_VARIABLE} and {PASSWORD_VARIABLE}, or {TOKEN_VARIABLE}"


class Credentials(httpx.Auth):
    """A token goes with every request. A password waits for a challenge, so that a Digest store never sees it."""

    def __init__(self) -> None:
        self._user, self._password = os.environ.get(USER_VARIABLE, ""), os.environ.get(PASSWORD_VARIABLE, "")
        self._token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]*", self._token):
            raise KgError(f"{TOKEN_VARIABLE} must hold the token alone, in ASCII and without spaces.")
        if self._password and not self._user:
            raise KgError(f"{PASSWORD_VARIABLE} is set, but {USER_VARIABLE} is not.")
        self._basic = base64.b64encode(os.fsencode(f"{self._user}:{self._password}")).decode()
        self._digest = httpx.DigestAuth(os.fsencode(self._user), os.fsencode(self._password))
        self._scheme = "Bearer" if self._token else ""

    @property
    def given(self) -> bool:
        return bool(self._user or self._token)

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        if not self._scheme:
            response = yield request
            if response.status_code != httpx.codes.UNAUTHORIZED or not self._user:
                return
            challenges = response.headers.get_list("www-authenticate")
            self._scheme = "Digest" if any(each.lower().startswith("digest ") for each in challenges) else "Basic"
        if self._scheme == "Digest":
            request.headers.encoding = "utf-8"  # the header holds the user's name
            yield from self._digest.auth_flow(request)
        else:
            request.headers["Authorization"] = f"{self._scheme} {self._token or self._basic}"
            yield request

    def concealed(self, text: str) -> str:
        """The text without the secrets, for a server may repeat what it was sent."""
        for secret in filter(None, (self._token, self._user and self._basic, self._password)):
            text = text.replace(secret, "***")
        return text
