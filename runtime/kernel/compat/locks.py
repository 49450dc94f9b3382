"""With one thread, nothing can release a lock that is waited for. So a wait runs out, or fails at once."""

import time
from _thread import LockType
from functools import wraps

from ..errors.rules import explained
from ..internals.cpython import set_on_builtin_type


def patch_locks() -> None:
    """Events, queues, semaphores and futures all wait on such a lock."""
    native = LockType.acquire

    @wraps(native)
    def acquire(lock: LockType, blocking: bool = True, timeout: float = -1) -> bool:
        if not (blocking and lock.locked()):
            return native(lock, blocking, timeout)
        if timeout == -1:
            raise explained(RuntimeError("this would wait for ever"), "deadlock")
        time.sleep(timeout)
        return native(lock, False)

    for name in ("acquire", "__enter__"):
        set_on_builtin_type(LockType, name, acquire)
