"""Keep-alive JSON clients for taintd and for the reference Kubernetes cluster. Loopback only."""

import http.client
import json
import re
import ssl
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from urllib.parse import urlsplit


class Reply(NamedTuple):
    status: int
    body: Any


class Client:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = urlsplit(url)
        if self.url.hostname not in ("127.0.0.1", "localhost", "::1"):
            raise SystemExit(f"{url}: these checks only talk to loopback")
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.local = threading.local()

    def connect(self) -> http.client.HTTPConnection:
        if self.url.scheme == "https":
            return http.client.HTTPSConnection(self.url.netloc, timeout=300, context=ssl._create_unverified_context())
        return http.client.HTTPConnection(self.url.netloc, timeout=300)

    def send(
        self, method: str, path: str, body: Any = None, content_type: str = "application/json", **extra: str
    ) -> tuple[http.client.HTTPResponse, bytes]:
        if time.monotonic() - getattr(self.local, "used", float("-inf")) > 5:
            self.local.connection = self.connect()
        self.local.used = float("-inf")
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = self.headers_with(**extra)
        if data is not None:
            headers["Content-Type"] = content_type
        self.local.connection.request(method, path, data, headers)
        response = self.local.connection.getresponse()
        raw = response.read()
        self.local.used = time.monotonic()
        return response, raw

    def call(
        self, method: str, path: str, body: Any = None, content_type: str = "application/json", **extra: str
    ) -> Reply:
        response, raw = self.send(method, path, body, content_type, **extra)
        is_json = "json" in (response.getheader("Content-Type") or "")
        return Reply(response.status, json.loads(raw) if raw and is_json else raw.decode(errors="replace"))

    def ok(self, method: str, path: str, body: Any = None, content_type: str = "application/json") -> Any:
        reply = self.call(method, path, body, content_type)
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.status} {str(reply.body)[:300]}")
        return reply.body

    def headers_with(self, **extra: str) -> dict[str, str]:
        return {**self.headers, **{name.replace("_", "-"): value for name, value in extra.items()}}

    def lines(self, path: str, accept: str = "application/json", **extra: str) -> Iterator[bytes]:
        connection = self.connect()
        connection.request("GET", path, headers=self.headers_with(Accept=accept, **extra))
        return iter(connection.getresponse().readline, b"")


def kubernetes() -> Client:
    return Client("https://127.0.0.1:16443", "reference")


def watch_pods(cluster: Client) -> Iterator[bytes]:
    """Kubernetes' pod changes from now on, resumed whenever it hangs up."""

    def follow(version: str) -> Iterator[bytes]:
        while True:
            for line in cluster.lines(f"/api/v1/pods?watch=1&resourceVersion={version}"):
                found = re.search(rb'"resourceVersion":"(\d+)"', line)
                if not found:
                    raise RuntimeError(f"the watch failed: {line!r}")
                version = found[1].decode()
                yield line

    return follow(cluster.ok("GET", "/api/v1/pods?limit=1")["metadata"]["resourceVersion"])


def in_parallel(work: Callable[[Any], Any], items: Iterable[Any], threads: int = 16) -> list[Any]:
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))
