"""HDFS over WebHDFS, behind the few methods of a path that the readers use."""

import errno
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath, PurePosixPath
from typing import Any
from urllib.parse import parse_qs, urljoin, urlsplit

import requests
from fsspec.implementations.webhdfs import WebHDFS

from workbench.model.codes import Code
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.names import listing
from workbench.sources.databases.urls import url_with_secrets
from workbench.sources.files.hdfs_options import client_arguments, service_addresses
from workbench.sources.files.listing import is_hidden
from workbench.sources.login import Login

_SECONDS = 10, 60  # to connect, and between two packets
_MOST_FILES = 100_000


def _refuse_leaving_https(response: requests.Response, **_: object) -> None:
    """The address of a DataNode holds the token."""
    if response.is_redirect and urlsplit(response.url).scheme == "https":
        target = urlsplit(urljoin(response.url, response.headers["Location"]))
        if target.scheme != "https":
            raise WorkbenchError(f"HDFS redirects to {target.hostname} without HTTPS, so nothing was sent there.")


class _OnStandby(Exception):
    pass


def _notice_standby(response: requests.Response, **_: object) -> None:
    with suppress(ValueError, LookupError, TypeError):
        if not response.ok and response.json()["RemoteException"]["exception"] == "StandbyException":
            raise _OnStandby


def _place(url: str | None) -> str:
    return urlsplit(url or "").netloc


class _Client(WebHDFS):  # type: ignore[misc]
    cachable = False

    def __init__(self, addresses: list[str], **arguments: Any) -> None:
        super().__init__("", **arguments)
        self._addresses = addresses
        self.url = addresses[0]

    def _call(self, *arguments: Any, **named: Any) -> Any:
        """Turns to the next NameNode when one is down or on standby, and stays with the one that answers."""
        *earlier, last = sorted(self._addresses, key=lambda address: address != self.url)
        for address in earlier:
            self.url = address
            with suppress(_OnStandby, requests.ConnectionError, requests.Timeout):
                return super()._call(*arguments, **named)
        self.url = last
        return super()._call(*arguments, **named)

    def _connect(self) -> None:
        super()._connect()
        if self.user and self.password:  # requests would send them in Latin-1, which cannot spell every password
            self.session.auth = self.user.encode(), self.password.encode()
        # Given with each request, since REQUESTS_CA_BUNDLE would override the session's own `verify`.
        self.session.request = partial(self.session.request, timeout=_SECONDS, verify=self.session_verify)
        self.session.hooks["response"] += [_refuse_leaving_https, _notice_standby]

    @classmethod
    def _strip_protocol(cls, path: str) -> str:
        return path  # a "?" or "#" in a name is no part of a URL

    def read_range(self, path: str, start: int, length: int) -> bytes:
        """fsspec's own files would take a DataNode's error page for data."""
        return bytes(self._call("OPEN", path=path, offset=start, length=length).content)

    def redirect_for(self, path: str) -> str:
        return str(self._call("OPEN", path=path, redirect=False).headers.get("Location", ""))


@dataclass(frozen=True)
class Status:
    st_size: int
    st_mtime: float
    st_mtime_ns: int


@dataclass(frozen=True)
class HdfsFile:
    hdfs: "Hdfs"
    path: PurePosixPath
    status: Status
    is_folder: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def suffix(self) -> str:
        return self.path.suffix

    def stat(self) -> Status:
        return self.status

    def relative_to(self, root: PurePath) -> PurePosixPath:
        return self.path.relative_to(root)

    def open(self, mode: str = "rb") -> io.BufferedReader:
        return io.BufferedReader(_Reader(self), 2**16)


class _Reader(io.RawIOBase):
    def __init__(self, file: HdfsFile) -> None:
        self._file = file
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if (position := offset + (0, self._position, self._file.status.st_size)[whence]) < 0:
            raise OSError(errno.EINVAL, "Invalid position")
        self._position = position
        return position

    def readall(self) -> bytes:
        return self.read(max(0, self._file.status.st_size - self._position)) or b""

    def readinto(self, buffer: Any) -> int:
        length = max(0, min(len(buffer), self._file.status.st_size - self._position))
        buffer[:length] = self._file.hdfs.read(self._file.path, self._position, length) if length else b""
        self._position += length
        return length


class Hdfs:
    def __init__(self, login: Login, cancellation: Cancellation) -> None:
        self._login = login
        self._source = login.source
        self._cancellation = cancellation
        url = url_with_secrets(login)
        self.path = PurePosixPath("/", url.database or "")
        self.passed_over: list[PurePosixPath] = []  # the hidden files that `data_files` left out
        addresses = service_addresses(url)
        self._name_nodes = list(map(_place, addresses))
        try:
            self._client = _Client(addresses, **client_arguments(url))
        except ImportError:
            raise WorkbenchError("Kerberos needs a further package: pip install requests-kerberos") from None

    @property
    def _address(self) -> str:
        return _place(self._client.url)

    def _none_active(self) -> WorkbenchError:
        if len(self._name_nodes) == 1:
            return WorkbenchError(f"The NameNode at {self._address} is on standby. Add the option standby=OTHER_HOST.")
        return WorkbenchError(f"No NameNode is active: {listing(self._name_nodes)} are down or on standby.")

    @contextmanager
    def _asking(self, path: PurePosixPath) -> Iterator[None]:
        """Turns failed requests into plain errors. No message quotes a URL, as those hold the token."""
        self._cancellation.check()
        try:
            yield
        except _OnStandby:
            raise self._none_active() from None
        except FileNotFoundError:
            raise WorkbenchError(f"There is no {path} in HDFS at {self._address}.") from None
        except PermissionError as error:
            raise WorkbenchError(f"HDFS does not let you read {path}.", self._gist(error)) from None
        except requests.exceptions.SSLError:
            advice = "Check that it speaks HTTPS, and give its authority's file in the option session_verify."
            raise WorkbenchError(f"Could not make a secure connection to {self._address}. {advice}") from None
        except (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError) as error:
            place = _place(error.request.url) if error.request else self._address
            if place in self._name_nodes and len(self._name_nodes) > 1:
                raise self._none_active() from None
            node = "NameNode" if place in self._name_nodes else "DataNode"
            raise WorkbenchError(
                f"The {node} at {place} does not answer. Is it running, and is that its web port?"
            ) from None
        except requests.HTTPError as error:
            status = error.response.status_code if error.response is not None else 0
            if status in (401, 403):
                text = f"{self._address} needs Kerberos, a token or a password (HTTP {status})."
                raise WorkbenchError(text, code=Code.PASSWORD_NEEDED) from None
            raise WorkbenchError(f"{self._address} is not a WebHDFS service (HTTP {status}).") from None
        except (requests.RequestException, KeyError):
            raise WorkbenchError(f"{self._address} is not a WebHDFS service.") from None
        except (RuntimeError, ValueError) as error:
            raise WorkbenchError(f"HDFS could not give {path}.", self._gist(error)) from None

    def _gist(self, error: Exception) -> str:
        return self._login.masked(str(error).partition("\n")[0])[:200]

    def _file(self, path: PurePosixPath, details: dict[str, Any]) -> HdfsFile:
        changed = details["modificationTime"]
        return HdfsFile(
            self, path, Status(details["size"], changed / 1000, changed * 10**6), details["type"] == "directory"
        )

    def find(self, path: PurePosixPath) -> HdfsFile:
        with self._asking(path):
            return self._file(path, self._client.info(str(path)))

    def entries(self, folder: PurePosixPath) -> list[HdfsFile]:
        with self._asking(folder):
            return [self._file(folder / entry["pathSuffix"], entry) for entry in self._client.ls(str(folder), True)]

    def folder_size(self, folder: PurePosixPath) -> int | None:
        with suppress(WorkbenchError), self._asking(folder):
            return int(self._client.content_summary(str(folder))["length"])
        return None

    def read(self, path: PurePosixPath, start: int, length: int) -> bytes:
        with self._asking(path):
            data = self._client.read_range(str(path), start, length)
        if len(data) != length:
            raise WorkbenchError(f"{path.name} changed while it was being read. Run again.")
        return data

    def own_address(self, file: HdfsFile) -> str:
        """The address that the cluster's own programs use, which the NameNode tells its DataNodes."""
        with self._asking(file.path):
            query = parse_qs(urlsplit(self._client.redirect_for(str(file.path))).query)
        return f"hdfs://{query.get('namenoderpcaddress', [''])[0]}"

    def data_files(self) -> tuple[PurePosixPath, list[HdfsFile]]:
        """Lists files as `listing.data_files` does, except that only the last part of the path may be a pattern."""
        pattern = self.path.name if re.search(r"[*?]", self.path.name) else ""
        top = self.find(self.path.parent if pattern else self.path)
        if not top.is_folder:
            return top.path.parent, [top]
        files = list[HdfsFile]()
        folders = [top]
        while folders:
            for entry in self.entries(folders.pop().path):
                if is_hidden(entry.name):
                    self.passed_over.append(entry.path)
                elif not pattern or (entry.path.match(pattern) and not entry.is_folder):
                    (folders if entry.is_folder else files).append(entry)
            if len(files) + len(folders) > _MOST_FILES:
                raise WorkbenchError(
                    f"{top.path} holds over {_MOST_FILES:,} files, the limit. Choose a folder inside it."
                )
        if not (files := [file for file in files if file.status.st_size]):
            raise WorkbenchError(
                f"There are no data files {'matching' if pattern else 'in'} {listing([str(self.path)])}."
            )
        return top.path, sorted(files, key=lambda file: file.path)
