"""Refuses sockets. Emscripten would invent addresses for names, and open a WebSocket that never answers."""

from typing import NoReturn


def refuse(*arguments: object, **named: object) -> NoReturn:
    error = OSError("sockets are not available")
    vars(error)["_explanation"] = {"key": "network.sockets"}
    raise error


bind = connect = connect_ex = create_connection = listen = sendmsg = sendto = refuse
getaddrinfo = gethostbyaddr = gethostbyname = gethostbyname_ex = refuse
