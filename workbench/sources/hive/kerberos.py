"""Kerberos over SASL. PyHive's client swaps wrapping and unwrapping, so it fails where a server signs or encrypts."""

from pyhive.sasl_compat import PureSASLClient

_LENGTH_BYTES = 4


class KerberosClient(PureSASLClient):  # type: ignore[misc]
    """Thrift's transport leaves the length of a wrapped frame to its client."""

    def encode(self, outgoing: bytes) -> tuple[bool, bytes]:
        wrapped = self.wrap(outgoing)
        return True, outgoing if wrapped == outgoing else len(wrapped).to_bytes(_LENGTH_BYTES) + wrapped

    def decode(self, frame: bytes) -> tuple[bool, bytes]:
        return True, self.unwrap(frame[_LENGTH_BYTES:])
