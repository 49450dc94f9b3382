"""Runs one script in this Python, and prints its events: plain_host.py FOLDER CELL..."""

import json
import signal
import sys
from types import SimpleNamespace

from kernel.execution import folder
from kernel.kernel import Kernel

folder.ROOT, *sources = sys.argv[1:]
# Nothing sends signals here, and Windows lacks the one for ticks.
signal.signal = lambda number, handler: None
vars(sys).setdefault("_clear_internal_caches", sys._clear_type_cache)
events, out = [], sys.stdout
kernel = Kernel(SimpleNamespace(emit=events.append, library_lacks=lambda module: False))
for number, source in enumerate(sources, 1):
    is_last = number == len(sources)
    cell = {"key": f"c{number}", "label": "cell", "source": source, "shown": is_last, "mayFail": False}
    kernel.handle(
        {"type": "cell", "cell": cell, "mode": "run", "endsScript": is_last, "wheels": [], "unwatched": True}
    )
json.dump(events, out)
