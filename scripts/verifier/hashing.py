"""Canonical JSON, hashes and signatures."""

import hashlib
import json

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

PRIME = 2**255 - 19
ORDER_8_Y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
# The y coordinates of the eight points whose order is 1, 2, 4 or 8.
SMALL_ORDER_YS = {1, PRIME - 1, 0, ORDER_8_Y, PRIME - ORDER_8_Y}


def canonical(value: object) -> bytes:
    """RFC 8785 for all that passes the shape check, where numbers are small integers and member names ASCII."""
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def digest(value: object) -> str:
    """The format's `H`."""
    return hashlib.sha256(canonical(value)).hexdigest()


def verifies(key: bytes, signature: bytes, message: bytes) -> bool:
    """Verify strictly. The library alone accepts keys that are not canonical and points of small order."""
    for point in (key, signature[:32]):
        y = int.from_bytes(point, "little") % 2**255
        if y >= PRIME or y in SMALL_ORDER_YS:
            return False
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True
