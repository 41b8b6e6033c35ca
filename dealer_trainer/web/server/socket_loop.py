"""The loop that waits on waitress's sockets.

Waitress's own asks every connection what it waits for, several times a request. A class keeps a thousand idle ones
open, and that then costs more than the requests do. This one asks only those that are at work.
"""

from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from time import monotonic, time

from waitress import wasyncore
from waitress.channel import HTTPChannel

# Waitress marks an idle connection for closing from outside it, so all are looked at this often, in seconds.
SWEEP_EVERY = 1.0
# With this share of the connections taken, those that have been idle since the last sweep make room.
CROWDED = 0.8


def run(sockets: dict[int, wasyncore.dispatcher], limit: int) -> None:
    """Serve until no socket is left. `sockets` is waitress's map, which it changes as connections come and go."""
    watched: dict[int, tuple[wasyncore.dispatcher, int]] = {}

    def watch(number: int) -> bool:
        """Have the selector wait for what a socket needs now. Returns whether that may change with no event on it."""
        channel, before = sockets.get(number), watched.pop(number, None)
        wanted = 0 if channel is None else _events_wanted(channel)
        # A closed socket's number may already belong to a new one.
        if before != (channel, wanted):
            if before and before[1]:
                selector.unregister(number)
            if wanted:
                selector.register(number, wanted, channel)
        if channel is None:
            return False
        watched[number] = channel, wanted
        return channel.accepting or wanted != EVENT_READ

    with DefaultSelector() as selector:
        busy, next_sweep = set[int](), 0.0
        while sockets:
            if monotonic() >= next_sweep:
                if len(sockets) >= CROWDED * limit:
                    _close_idle(sockets)
                busy, next_sweep = busy | sockets.keys() | watched.keys(), monotonic() + SWEEP_EVERY
            busy = set(filter(watch, busy))
            if len(sockets) > len(watched):
                busy.update(filter(watch, sockets.keys() - watched.keys()))
            for key, events in selector.select(SWEEP_EVERY):
                busy.add(key.fd)
                for event, handle in ((EVENT_READ, wasyncore.read), (EVENT_WRITE, wasyncore.write)):
                    if events & event and sockets.get(key.fd) is key.data:
                        handle(sockets[key.fd])


def _close_idle(sockets: dict[int, wasyncore.dispatcher]) -> None:
    """Mark the connections that are only being kept open. A browser opens another when it needs one."""
    for channel in sockets.values():
        if isinstance(channel, HTTPChannel) and not (channel.requests or channel.request or channel.writable()):
            channel.will_close = not 0 <= time() - channel.last_activity < SWEEP_EVERY


def _events_wanted(channel: wasyncore.dispatcher) -> int:
    events = EVENT_READ if channel.readable() else 0
    # A worker sends its own reply. Waiting to write meanwhile would spin, and starve that worker of Python's lock.
    if isinstance(channel, HTTPChannel) and channel.writable():
        stalled = channel.total_outbufs_len > channel.adj.outbuf_high_watermark
        events |= EVENT_WRITE if stalled or not channel.requests else 0
    return events
