"""Somebody's program, which answers a line with a line, and is ended if it takes too long."""

import contextlib
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator, Sequence
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any, cast

from hearts_agents.bots.protocol import BotError
from hearts_env.checks import short_repr

TIMEOUT_VARIABLE, DEFAULT_TIMEOUT = "HEARTS_EXEC_TIMEOUT", 20.0
EXIT_TIMEOUT = 2.0  # seconds between the end of its input and a kill
MAX_ANSWER_BYTES = 65_536

_STDERR_KEPT = 2000  # bytes
_TICK = 0.1  # seconds


class ProgramError(BotError):
    """A program that gave no usable answer. The message follows its name in a sentence."""


class Process:
    """A command that is started on demand, and again after `close`. A copy has a process of its own."""

    def __init__(self, command: str, greeting: bytes) -> None:
        self.command, self._arguments, self._folder = command, _arguments(command), Path.cwd()
        self._greeting, self._timeout = greeting, _timeout()
        self._child: _Child | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_child": None}

    @property
    def stderr(self) -> str:
        """The end of what the latest process wrote there."""
        return self._child.stderr_tail.decode(errors="replace").strip() if self._child else ""

    def exchange(self, requests: Sequence[bytes]) -> Iterator[bytes]:
        """Yield the answer to each request. They go all at once, which saves waking the program."""
        if self._child and self._child.unanswered:
            self._child.close()  # the answers to an interrupted call would be taken for these
        if self._child is None or self._child.closed.is_set():
            self._child = _Child(self._arguments, self._folder, self._timeout, self._greeting)
            weakref.finalize(self, self._child.close)  # for callers who never close it
        child = self._child
        child.send(requests)
        while child.unanswered:
            yield child.receive()

    def close(self) -> None:
        if self._child:
            self._child.close()


class _Child:
    """One run of the command, with a thread for its stdin, one for its stderr and one for its clock.

    A pipe may hold as little as 4 KiB, so answers must be read while requests are still being written.
    """

    def __init__(self, arguments: list[str] | str, folder: Path, timeout: float, greeting: bytes) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own it gets no Ctrl-C, and can be killed with all that it starts.
            self._popen = subprocess.Popen(
                arguments,
                cwd=folder,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows' kind of session
            )
        except OSError as error:
            raise ProgramError(f"could not be started ({error.strerror})") from None
        self._stdout = cast(BufferedReader, self._popen.stdout)
        self.closed, self.stderr_tail = threading.Event(), b""
        self._timeout, self._timed_out = timeout, False
        self._answered = self.unanswered = 0
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()  # None ends its input
        self._outbox.put(greeting)
        threading.Thread(target=self._feed, daemon=True).start()
        self._listener = threading.Thread(target=self._pass_on_stderr, daemon=True)
        self._listener.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def send(self, requests: Sequence[bytes]) -> None:
        self.unanswered += len(requests)
        self._outbox.put(b"".join(requests))

    def receive(self) -> bytes:
        answer = b"\n"
        try:
            while answer.isspace():
                answer = self._stdout.readline(MAX_ANSWER_BYTES)
        except ValueError:  # another thread has closed it
            answer = b""
        if self._timed_out or not answer:
            raise ProgramError(self._why_silent())
        self._answered += 1
        self.unanswered -= 1
        return answer

    def close(self) -> None:
        if self.closed.is_set():
            return
        self.closed.set()
        try:
            self._outbox.put(None)
            self._wait()
        finally:
            self._kill()
        self._popen.wait()
        self._listener.join(EXIT_TIMEOUT)
        self._stdout.close()

    def _why_silent(self) -> str:
        status = self._wait()
        self.close()
        if self._timed_out:
            hints = f"does it flush its output? {TIMEOUT_VARIABLE} sets the limit"
            return f"gave no answer in {self._timeout:g} s ({hints})"
        if status is None:
            return "closed its output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def _wait(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._popen.wait(EXIT_TIMEOUT)
        return self._popen.returncode

    def _kill(self) -> None:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._popen.pid)], capture_output=True)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # nothing is left of it
                os.killpg(self._popen.pid, signal.SIGKILL)

    def _watch(self) -> None:
        """Break a wait that cannot end well. Ticks, unlike a clock, stand still during Ctrl-Z or sleep."""
        answered = ticks = 0
        while not self.closed.wait(_TICK):
            if not self.unanswered or answered != self._answered:
                answered, ticks = self._answered, 0
                continue
            ticks += 1
            self._timed_out = ticks * _TICK >= self._timeout
            if self._timed_out or self._popen.poll() is not None:  # its children may hold the pipe open
                self._kill()
                return

    def _feed(self) -> None:
        # If the program has gone, `receive` will say how.
        with contextlib.suppress(OSError), cast(BufferedWriter, self._popen.stdin) as stream:
            for data in iter(self._outbox.get, None):
                stream.write(data)
                stream.flush()

    def _pass_on_stderr(self) -> None:
        with cast(BufferedReader, self._popen.stderr) as stream:
            while data := stream.read1():
                self.stderr_tail = (self.stderr_tail + data)[-_STDERR_KEPT:]
                with contextlib.suppress(OSError, ValueError):  # ours is closed, and its must still be read
                    print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def split_command(command: str) -> list[str]:
    """Split a command as a shell would, without running one. On Windows the words keep their quotes."""
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise BotError(f"cannot read the command {short_repr(command)}: {str(error).lower()}") from None
    if not words or "\0" in command:
        raise BotError("name a command after exec:, as in 'exec:node bot.js'")
    return words


def _arguments(command: str) -> list[str] | str:
    """Return what starts the command, once it is sure that its program exists."""
    typed = split_command(command)
    words = [os.path.expanduser(word) for word in typed]  # noqa: PTH111
    if not (found := shutil.which(program := words[0].strip('"'))):
        if not Path(program).is_file():
            cause = "there is no such program"
        elif os.access(program, os.X_OK):
            cause = f"it is not on the PATH; write ./{program}"
        else:
            cause = "it is not executable; put its interpreter before it, or use chmod +x"
        raise BotError(f"cannot run {short_repr(program)}: {cause}")
    # Windows itself would try only npx.exe for npx, which is npx.cmd. There a program splits its own line.
    return f'"{found}"{command.strip().removeprefix(typed[0])}' if sys.platform == "win32" else words


def _timeout() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE, "").strip()
    with contextlib.suppress(ValueError):
        if (seconds := float(text or DEFAULT_TIMEOUT)) > 0:
            return seconds
    raise BotError(f"{TIMEOUT_VARIABLE} must be a number of seconds above 0, not {short_repr(text)}")
