"""Plays effects and music from a child process, where a failing device can harm nothing else.

When a device goes away, pyglet's drivers raise on their own threads and on the main loop, wait
for ever, or print from C. So the game only writes lines of `KIND EFFECTS_GAIN MUSIC_GAIN` to the
child, a hidden command that calls `run_child`. If it ends or stalls, there is silence.
"""

import contextlib
import os
import queue
import subprocess
import sys
import threading
import time
import types
import wave
from importlib import resources
from typing import Any, NoReturn

from lanparty import children
from lanparty.games.looks import LOOKS

KINDS = {"countdown", "go", "win", "chat", "join", "click", "tick", "vote", "fanfare", "pop"} | {
    effect.sound for effect in LOOKS.cues.values() if effect.sound
}
MAX_VOICES = 12
_NO_EFFECT = "-"
_REPEAT_S = 0.03  # Copies of an effect that start closer than this only add up to a louder one.
_LATENCY_S = 0.5  # How long after its last sample an effect may still be in the device's buffers.
_CHILD = children.command(children.SOUND)


class Sound:
    """The game's loudspeaker. No method waits for the device or raises."""

    def __init__(self) -> None:
        self._effects_gain = self._music_gain = 0.0
        self._music_on = self._ready = self._closed = False
        self._child: subprocess.Popen[bytes] | None = None
        self._orders: queue.Queue[str] = queue.Queue(maxsize=64)
        self.set_volume(80, 40, muted=False)
        self._thread = threading.Thread(target=self._feed_child, name="sound", daemon=True)
        self._thread.start()

    def play(self, kind: str) -> None:
        # While the device is opening, an effect would come late, which is worse than never.
        if kind in KINDS and self._effects_gain and self._ready:
            self._send(kind)

    def set_volume(self, volume: int, music: int, muted: bool) -> None:
        """`volume` is for everything and `music` is the music's share of it, both 0 to 100."""
        # Squared, so that equal steps sound about equal.
        self._effects_gain = 0.0 if muted else (min(max(volume, 0), 100) / 100) ** 2
        self._music_gain = self._effects_gain * min(max(music, 0), 100) / 100
        self._send(_NO_EFFECT)

    def set_music(self, playing: bool) -> None:
        if playing != self._music_on:
            self._music_on = playing
            self._send(_NO_EFFECT)

    def close(self) -> None:
        self._closed = True
        if self._child:
            with contextlib.suppress(OSError):
                self._child.kill()
        self._send(_NO_EFFECT)
        self._thread.join(timeout=1)

    def _send(self, kind: str) -> None:
        # Each line carries the gains as they are by then, so a dropped order loses no setting.
        with contextlib.suppress(queue.Full):
            self._orders.put_nowait(kind)

    def _feed_child(self) -> None:
        with contextlib.suppress(OSError), _start_child() as child:
            self._child = child
            assert child.stdin and child.stdout
            self._ready = not self._closed and bool(child.stdout.readline())
            while self._ready and not self._closed:
                kind = self._orders.get()
                music_gain = self._music_gain if self._music_on else 0
                child.stdin.write(f"{kind} {self._effects_gain} {music_gain}\n".encode())
            child.kill()
        self._ready = False


def _start_child() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        _CHILD,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


# The rest runs in the child.


class _Mixer:
    """Starts a pyglet player for each sound, and deletes it once it has been heard."""

    def __init__(self, media: Any) -> None:
        self._media = media
        self._clips = {kind: _read_clip(kind) for kind in (*KINDS, "music")}
        self._started_at: dict[str, float] = {}
        self._music: Any = None
        self.voices: list[tuple[float, Any]] = []

    def obey(self, line: str, now: float) -> None:
        kind, effects_gain, music_gain = line.split()
        self._set_music(float(music_gain))
        for _, player in self.voices:
            if player.volume != float(effects_gain):
                player.volume = float(effects_gain)
        if kind in KINDS and now >= self._started_at.get(kind, -_REPEAT_S) + _REPEAT_S:
            self._started_at[kind] = now
            if len(self.voices) == MAX_VOICES:
                self._retire(min(self.voices, key=lambda voice: voice[0]))
            rate, pcm = self._clips[kind]
            ends_at = now + len(pcm) / 2 / rate + _LATENCY_S
            self.voices.append((ends_at, self._start(kind, float(effects_gain))))

    def retire_finished(self, now: float) -> None:
        for voice in [voice for voice in self.voices if voice[0] <= now]:
            self._retire(voice)

    def _retire(self, voice: tuple[float, Any]) -> None:
        self.voices.remove(voice)
        _release(voice[1])

    def _set_music(self, gain: float) -> None:
        if gain and not self._music:
            self._music = self._start("music", gain)
        elif self._music and not gain:
            _release(self._music)
            self._music = None
        elif self._music and self._music.volume != gain:
            self._music.volume = gain

    def _start(self, kind: str, gain: float) -> Any:
        rate, pcm = self._clips[kind]
        codecs = self._media.codecs
        position = 0

        # No source ends: pyglet's own looping leaves a gap, and ending needs a window's event loop.
        def get_audio_data(size: int, compensation_time: float = 0) -> Any:
            nonlocal position
            if kind == "music":
                position %= len(pcm)
            data = pcm[position : position + size] or bytes(size)
            position += len(data)
            return codecs.AudioData(data, len(data))

        source = codecs.Source()
        source.audio_format = codecs.AudioFormat(channels=1, sample_size=16, sample_rate=rate)
        source.get_audio_data = get_audio_data
        source.seek = lambda _: None
        player = self._media.Player()
        player.volume = gain
        player.queue(source)
        player.play()
        return player


def _release(player: Any) -> None:
    # Only a seek hands OpenAL's queued buffers back. Without it, each sound leaks 80 kB.
    player.pause()
    player.seek(0)
    player.delete()


def _read_clip(kind: str) -> tuple[int, bytes]:
    path = resources.files("lanparty.assets") / f"{kind}.wav"
    with path.open("rb") as file, wave.open(file) as clip:
        return clip.getframerate(), clip.readframes(clip.getnframes())


def _import_media() -> Any:
    import pyglet

    pyglet.options.shadow_window = False
    if sys.platform != "win32":  # DirectSound imports the real thing.
        # Only video needs OpenGL, whose import would start a second app on macOS.
        no_gl: Any = types.SimpleNamespace(GL_TEXTURE_2D=0, current_context=None)
        sys.modules["pyglet.gl"] = pyglet.gl = no_gl
    import pyglet.media.drivers.base

    # pyglet cuts and pads audio to keep it in step with video, which clicks.
    audio_player: Any = pyglet.media.drivers.base.AbstractAudioPlayer
    audio_player.get_audio_time_diff = lambda *_: (0, False)
    return pyglet.media


def _serve() -> None:
    """Prints the driver's name, if there is one, and obeys standard input until it ends."""
    threading.excepthook = lambda _: os._exit(1)
    media = _import_media()
    from pyglet import clock

    driver = type(media.get_audio_driver()).__module__.split(".")[3]
    if driver == "silent":
        return
    mixer = _Mixer(media)
    print(driver, flush=True)
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            lines.put(line)
        os._exit(0)  # The game has gone. This works even if the driver is stuck.

    threading.Thread(target=listen, daemon=True).start()
    while True:
        with contextlib.suppress(queue.Empty):
            mixer.obey(lines.get(timeout=0.1 if mixer.voices else 1), time.monotonic())
        mixer.retire_finished(time.monotonic())
        clock.tick()  # XAudio2 recycles its voices and follows a change of device from here.


def run_child() -> NoReturn:
    try:
        _serve()
    finally:
        os._exit(0)  # pyglet's exit handlers would wait for a dead device.
