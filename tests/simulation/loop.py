"""Simulated time, and an asyncio loop on it for each process, so that one can freeze alone."""

import asyncio
import contextvars
import heapq
import itertools
from collections import deque

from lanparty.net.machine import NetworkError


class Time:
    def __init__(self, grain_s):
        self.now = 0.0
        self.grain_s = grain_s
        """No timer of a process is shorter. A coarse one makes a run cheap."""
        self._agenda = []
        self._order = itertools.count()

    def after(self, delay_s, action, *args):
        heapq.heappush(self._agenda, (self.now + delay_s, next(self._order), action, args))

    def run(self, seconds):
        agenda, end = self._agenda, self.now + seconds
        while agenda and agenda[0][0] <= end:
            self.now, _, action, args = heapq.heappop(agenda)
            action(*args)
        self.now = end


class Call:
    __slots__ = ("args", "callback", "context")

    def __init__(self, callback, args, context):
        self.callback, self.args = callback, args
        self.context = contextvars.copy_context() if context is None else context

    def cancel(self):
        self.callback = self.args = None


class Loop(asyncio.AbstractEventLoop):
    def __init__(self, time, zero_s):
        self.errors = []
        self.tasks = {}
        self.frozen = False
        self._time = time
        self._offset_s = zero_s
        self._ready = deque()
        self._parked = []
        self._stopped_at = None

    def time(self):
        return self._time.now + self._offset_s

    def call_soon(self, callback, *args, context=None):
        call = Call(callback, args, context)
        self._ready.append(call)
        return call

    def call_later(self, delay, callback, *args, context=None):
        call, delay = Call(callback, args, context), max(delay, self._time.grain_s)
        self._time.after(delay, self._ring, call, self.time() + delay)
        return call

    def call_at(self, when, callback, *args, context=None):
        return self.call_later(when - self.time(), callback, *args, context=context)

    def _ring(self, call, when):
        if call.callback is None:
            return
        if self.frozen:
            self._parked.append((call, when))
        elif when > self.time() + 1e-6:  # the clock stood still meanwhile
            self._time.after(when - self.time(), self._ring, call, when)
        else:
            self._ready.append(call)
            self._work()

    def do(self, callback, *args):
        """Runs that in the process, and all that follows from it at once."""
        self.call_soon(callback, *args)
        self._work()

    def _work(self):
        if self.frozen:
            return
        ready = self._ready
        asyncio._set_running_loop(self)
        try:
            while ready:
                call = ready.popleft()
                try:
                    if call.callback:
                        call.context.run(call.callback, *call.args)
                except Exception as error:
                    self.errors.append(error)
        finally:
            asyncio._set_running_loop(None)

    def freeze(self, clock_stops=False):
        self.frozen, self._stopped_at = True, self._time.now if clock_stops else None

    def thaw(self):
        """As in asyncio, what the sockets hold runs first, and then the timers that are due."""
        if self._stopped_at is not None:
            self._offset_s -= self._time.now - self._stopped_at
        self.frozen, self._stopped_at = False, None
        parked, self._parked = self._parked, []
        for call, when in parked:
            if when <= self.time():
                self._ready.append(call)
            else:
                self._ring(call, when)
        self._work()

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        task = asyncio.Task(coro, loop=self, **options)
        self.tasks[task] = None
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task):
        del self.tasks[task]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, NetworkError):  # that one is a sentence for the player
            self.errors.append(error)

    def call_exception_handler(self, context):
        self.errors.append(context.get("exception") or RuntimeError(context["message"]))

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def is_closed(self):
        return False
