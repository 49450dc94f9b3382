import os

from livelesson.cache import user_cache
from livelesson.cache.files import read_checked
from livelesson.runtime.assets import WORTH_CACHING_BYTES, pack


def test_packed_copies_are_dropped_once_no_build_has_used_them_for_long(tmp_path, monkeypatch):
    monkeypatch.setattr(user_cache, "FOLDER", tmp_path)
    used, unused, new = (letter * WORTH_CACHING_BYTES for letter in (b"a", b"b", b"c"))
    pack(used), pack(unused)
    for path in tmp_path.glob("packed/*"):
        os.utime(path, (0, 0))
    assert {pack(used), pack(new)} == {read_checked(path) for path in tmp_path.glob("packed/*")}
