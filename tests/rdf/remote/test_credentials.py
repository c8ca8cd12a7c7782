"""Credentials reach the store that the user named, and nothing else."""

import base64

import httpx
import pytest

from kg import KgError
from kg.rdf.remote import PASSWORD_VARIABLE, TOKEN_VARIABLE, USER_VARIABLE
from tests.rdf.remote.servers import relay

SECRET = "open-sesame"
BASIC = "Basic " + base64.b64encode(f"zélia:{SECRET}".encode()).decode()
SCHEMES = [(PASSWORD_VARIABLE, BASIC), (TOKEN_VARIABLE, f"Bearer {SECRET}")]


@pytest.fixture(autouse=True)
def user(monkeypatch):
    monkeypatch.setenv(USER_VARIABLE, "zélia")


def guarded(expected, then):
    challenge = httpx.Response(401, headers={"WWW-Authenticate": expected.split()[0] + ' realm="store"'})
    return lambda call: then(call) if call.headers.get("authorization") == expected else challenge


@pytest.mark.parametrize(("variable", "header"), SCHEMES)
def test_basic_and_bearer(oxigraph, small_graph, monkeypatch, variable, header):
    with relay(oxigraph, guarded(header, lambda call: call.forward())) as url:
        with pytest.raises(KgError, match="refuses the credentials"):
            small_graph.publish(url)
        monkeypatch.setenv(variable, SECRET)
        assert small_graph.publish(url, named_graph="urn:example:guarded") == oxigraph.sizes()["urn:example:guarded"]


def test_digest_is_the_only_scheme_that_virtuoso_is_sent(virtuoso, small_graph, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, SECRET)
    sent = set()
    with (
        relay(virtuoso, lambda call: sent.add(call.headers.get("authorization", "")[:6]) or call.forward()) as url,
        pytest.raises(KgError, match="refuses the credentials"),
    ):
        small_graph.publish(url)
    assert sent == {"", "Digest"}


def test_missing_credentials_are_asked_for(virtuoso, small_graph, monkeypatch):
    monkeypatch.delenv(USER_VARIABLE)
    monkeypatch.delenv(PASSWORD_VARIABLE)
    with pytest.raises(KgError, match=f"401: set {USER_VARIABLE}"):
        small_graph.publish(virtuoso.url)


@pytest.mark.parametrize(("variable", "header"), SCHEMES)
def test_a_secret_that_the_store_repeats_is_not_shown(oxigraph, small_graph, monkeypatch, variable, header):
    monkeypatch.setenv(variable, SECRET)
    echo = guarded(header, lambda call: httpx.Response(400, text=f"I dislike {header} and {SECRET}"))
    with relay(oxigraph, echo) as url, pytest.raises(KgError, match=r"I dislike \w+ \*\*\* and \*\*\*") as raised:
        small_graph.publish(f"{url}/query?key={SECRET}")
    assert SECRET not in str(raised.value)


def test_secrets_in_the_wrong_place_or_form_are_refused_and_not_shown(oxigraph, small_graph, monkeypatch):
    with pytest.raises(KgError, match="must not hold credentials") as in_address:
        small_graph.publish(oxigraph.url.replace("//", f"//zelia:{SECRET}@"))
    monkeypatch.setenv(TOKEN_VARIABLE, f"{SECRET}\nmore")
    with pytest.raises(KgError, match="the token alone") as in_token:
        small_graph.publish(oxigraph.url)
    assert SECRET not in f"{in_address.value} {in_token.value}"


def test_neither_a_redirect_nor_a_proxy_leads_elsewhere(oxigraph, small_graph, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, SECRET)
    strayed = []
    with (
        relay(oxigraph, strayed.append) as elsewhere,
        relay(oxigraph, lambda call: httpx.Response(307, headers={"Location": elsewhere + call.path})) as url,
    ):
        monkeypatch.setenv("http_proxy", elsewhere)
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(KgError, match=f"redirects to {elsewhere}/query, which is not followed"):
            small_graph.publish(url)
    assert not strayed


def test_a_missing_file_of_authorities_is_named(oxigraph, small_graph, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    with pytest.raises(KgError, match=r"absent\.pem: the certificate authorities cannot be read"):
        small_graph.publish(oxigraph.url)
