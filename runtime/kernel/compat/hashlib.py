"""Supplies `pbkdf2_hmac`, which Python takes from OpenSSL, and Pyodide leaves out."""

from types import ModuleType


def adapt(module: ModuleType, environment: object) -> None:
    def pbkdf2_hmac(
        hash_name: str, password: bytes, salt: bytes, iterations: int, dklen: int | None = None
    ) -> bytes:
        """Password based key derivation function 2 (PKCS #5 v2.0) with HMAC as pseudorandom function."""
        import hmac

        key, size = bytes(memoryview(password)), module.new(hash_name).digest_size
        length = size if dklen is None else dklen
        if iterations < 1 or length < 1:
            raise ValueError("iterations and dklen must be greater than 0")
        blocks = []
        for number in range(1, -(-length // size) + 1):
            link, block = bytes(memoryview(salt)) + number.to_bytes(4), 0
            for _ in range(iterations):
                link = hmac.digest(key, link, hash_name)
                block ^= int.from_bytes(link)
            blocks.append(block.to_bytes(size))
        return b"".join(blocks)[:length]

    pbkdf2_hmac.__module__, pbkdf2_hmac.__qualname__ = "hashlib", "pbkdf2_hmac"
    vars(module).setdefault("pbkdf2_hmac", pbkdf2_hmac)
