"""The trace function, which Python calls before each line. It tells the recorder, and stops an endless loop."""

import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from .recorder import Function, Recorder, Site
from .variables import is_students

TraceFunction = Callable[[FrameType, Any, Any], Any]


class TimeIsUp(BaseException):
    """Not an Exception, so that the student's `except Exception` lets it through."""

    def __init__(self, hook: "Hook") -> None:
        self.hook = hook

    def __del__(self) -> None:
        # Python removes a trace function that raises. If a bare `except:` has swallowed this, the loop is still going.
        if self.hook.is_on:
            self.hook.attach(sys._getframe(1))


class Hook:
    """Whatever was tracing before, such as a debugger or coverage, goes on getting every event."""

    def __init__(self, recorder: Recorder, seconds: float) -> None:
        self.recorder, self.seconds = recorder, seconds
        self.is_on = False
        self._functions: dict[int, Function | None] = {}  # by the id of their code; None if it isn't the student's
        self._codes: list[CodeType] = []  # kept, so that their ids aren't used again

    def start(self, frame: FrameType) -> None:
        """`frame` is the one with the `with`, whose block may be the whole of the student's code."""
        self._top, self._with_line = frame, frame.f_lineno
        self._earlier, self._earlier_of_top = sys.gettrace(), frame.f_trace
        self._deadline, self.is_on = time.monotonic() + self.seconds, True
        self.recorder.top = frame
        frame.f_trace = self._line_tracer(self._function_of(frame), frame.f_trace if self._earlier else None)
        sys.settrace(self._on_call)

    def attach(self, frame: FrameType) -> None:
        frame.f_trace = self._line_tracer(self._function_of(frame), None)
        sys.settrace(self._on_call)

    def stop(self) -> bool:
        """Returns whether it was tracing to the end. `breakpoint()` puts a debugger in its place."""
        self.is_on, now = False, sys.gettrace()
        if now is None or now == self._on_call:
            sys.settrace(self._earlier)
            self._top.f_trace = self._earlier_of_top
        self.recorder.on_leaving(self._top)
        self.recorder.top = None
        del self._top
        return now == self._on_call

    def _function_of(self, frame: FrameType) -> Function | None:
        code = frame.f_code
        if id(code) not in self._functions:
            self._codes.append(code)
            self._functions[id(code)] = self.recorder.add_function(code) if is_students(frame) else None
        return self._functions[id(code)]

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> TraceFunction | None:
        theirs = None if self._earlier is None else self._pass_on(self._earlier, frame, event, argument)
        try:
            function = self._functions[id(frame.f_code)]
        except KeyError:
            function = self._function_of(frame)
        if function is None or function.is_quiet:
            return theirs
        function.count_call()
        return self._line_tracer(function, theirs)

    def _pass_on(self, theirs: TraceFunction, frame: FrameType, event: str, argument: Any) -> Any:
        result = theirs(frame, event, argument)
        if (
            self.is_on and (now := sys.gettrace()) != self._on_call
        ):  # coverage puts itself back, and a debugger may leave
            self._earlier = now
            sys.settrace(self._on_call)
        return result

    def _line_tracer(self, function: Function | None, theirs: TraceFunction | None) -> TraceFunction | None:
        if function is None:
            return theirs
        recorder, sites, deadline, now = self.recorder, function.sites, self._deadline, time.monotonic
        spinning = function.spinning_lines
        running: Site | None = None  # a line that may be writing α, to be looked at once it has run
        wrote_at = 0  # the line that last did; at this one or any above it, the code may have come round

        def on_line(frame: FrameType, event: str, argument: Any) -> TraceFunction | None:
            nonlocal running, wrote_at, theirs
            if theirs is not None:
                theirs = self._pass_on(theirs, frame, event, argument) or theirs
            if not self.is_on:
                return theirs
            if running is not None:
                if recorder.look(running, frame, has_run=True):
                    wrote_at = max(wrote_at, running.line.number)
                running = None
            if event == "line":
                line = frame.f_lineno
                if line <= wrote_at:
                    wrote_at = recorder.end_laps(frame, line)
                if now() > deadline:
                    self._time_is_up(frame)
                if line in spinning:
                    frame.f_trace_opcodes = True
                site = sites.get(line)
                if site is not None:
                    recorder.writers.update(site.writes)
                    if site.targets:
                        recorder.look(site, frame, has_run=False)
                        running = site
            elif event == "return":
                recorder.on_leaving(frame)
            elif event == "opcode" and now() > deadline:
                frame.f_trace_opcodes = False
                self._time_is_up(frame)
            return on_line

        return on_line

    def _time_is_up(self, frame: FrameType) -> None:
        if frame is self._top and frame.f_lineno <= self._with_line:  # the block has just ended by itself
            return
        self.recorder.on_stopping(frame)
        raise TimeIsUp(self)
