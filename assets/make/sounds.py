"""Synthesises the effects and the music, all in C major so that they sound well together."""

import itertools
import math
import struct
import wave
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

EFFECT_RATE = 44_100
MUSIC_RATE = 22_050  # Its soft voices have nothing above 5 kHz.

# A voice is the strength of each harmonic.
SOFT = (1.0, 0.12)
ROUND = (1.0, 0.45, 0.18, 0.06)
BELL = (1.0, 0.3, 0.0, 0.16)
CHIP = (1.0, 0.0, 0.33, 0.0, 0.18, 0.0, 0.09)
BUZZ = (1.0, 0.7, 0.55, 0.4, 0.3, 0.22, 0.15, 0.1)
NOISE: tuple[float, ...] = ()
"""No harmonics: a hiss, which is duller the lower its pitch."""


class Note(NamedTuple):
    start_s: float
    pitch: float  # MIDI: 60 is middle C.
    length_s: float
    voice: tuple[float, ...]
    gain: float = 1.0
    slide: float = 0.0  # Semitones, over the note's length.
    attack_s: float = 0.002
    decay: float = 3.0


def run(
    pitches: Iterable[int], step_s: float, ring_s: float, voice: tuple[float, ...]
) -> list[Note]:
    return [Note(i * step_s, pitch, ring_s, voice) for i, pitch in enumerate(pitches)]


def thud(pitch: float, length_s: float, start_s: float = 0, gain: float = 1) -> list[Note]:
    """A blow's weight: a crack, and a drum with harmonics that a phone's speaker can still play."""
    return [
        Note(start_s, pitch, length_s, ROUND, gain, slide=-14, decay=2.5),
        Note(start_s, pitch + 48, length_s / 4, NOISE, 0.5 * gain, slide=-18),
    ]


# Each chord's start, its length and its pitches.
FANFARE = [
    *((0.13 * n, 0.12, (55, 64, 72)) for n in range(3)),
    (0.39, 0.36, (48, 64, 72)),
    (0.78, 0.36, (53, 69, 77)),
    (1.17, 0.36, (55, 71, 79)),
    (1.56, 1.1, (48, 67, 76, 84)),
]

# Each effect's loudness (dB below full scale, over its loudest 50 ms) and its notes.
EFFECTS = {
    "hit": (-15, [Note(0, 72, 0.12, CHIP), *thud(55, 0.13)]),
    "wall": (-19, [Note(0, 64, 0.09, CHIP, decay=4), *thud(50, 0.09, gain=0.7)]),
    "point": (-15, run([72, 76, 79, 84], 0.06, 0.36, BELL) + thud(48, 0.25)),
    "countdown": (-17, [Note(0, 67, 0.18, CHIP, decay=1.5)]),
    "go": (-15, [Note(0, 79, 0.5, CHIP, decay=2), Note(0, 72, 0.5, ROUND, 0.6, decay=2)]),
    "win": (
        -14,
        run([67, 72, 76, 79, 76, 79], 0.11, 0.2, CHIP)
        + [Note(0.7, pitch, 1.2, ROUND, 0.45, attack_s=0.01) for pitch in (60, 72, 76, 79, 84)],
    ),
    "dot": (-17, run([81, 88], 0.055, 0.2, BELL) + thud(60, 0.08, gain=0.7)),
    "miss": (-17, [Note(0, pitch, 0.3, BUZZ, slide=-7, decay=1.5) for pitch in (55, 55.4)]),
    "bump": (-16, [*thud(53, 0.19), Note(0, 67, 0.04, SOFT, 0.5)]),
    "dash": (
        -23,
        [
            Note(0, 76, 0.2, NOISE, slide=26, attack_s=0.05, decay=1.5),
            Note(0, 55, 0.16, SOFT, 0.5, slide=14, attack_s=0.03),
        ],
    ),
    "kick": (-15, [*thud(57, 0.15), Note(0, 79, 0.02, CHIP, 0.4)]),
    "pass": (-17, run([76, 72, 79], 0.04, 0.09, CHIP) + thud(52, 0.12)),
    # A whistle on the way down, and a splash.
    "fall": (
        -17,
        [
            Note(0, 84, 0.4, SOFT, 0.6, slide=-24, decay=1),
            *thud(48, 0.3, 0.3),
            Note(0.3, 105, 0.45, NOISE, 0.4, slide=-20, attack_s=0.02),
        ],
    ),
    "blast": (-15, [*thud(45, 0.6, gain=1.4), Note(0, 88, 0.9, NOISE, 0.8, slide=-44, decay=2.5)]),
    "goal": (
        -16,
        run([60, 64, 67], 0.08, 0.14, CHIP)
        + [Note(0.26, pitch, 0.8, ROUND, 0.5, attack_s=0.01, decay=2) for pitch in (72, 76, 79)]
        + [*thud(48, 0.3), Note(0.1, 90, 1.1, NOISE, 0.3, attack_s=0.3, decay=1.2)],  # a crowd
    ),
    "touch": (-28, [Note(0, 74, 0.035, SOFT)]),
    "chat": (-22, run([79, 84], 0.08, 0.16, SOFT)),
    "join": (-19, run([60, 67, 72], 0.08, 0.3, ROUND)),
    "click": (-25, [Note(0, 84, 0.04, ROUND, slide=-3)]),
    "tick": (-24, [Note(0, 88, 0.045, BELL, decay=4)]),
    "vote": (-19, run([72, 79], 0.05, 0.14, ROUND)),
    "pop": (-22, [Note(0, 67, 0.08, SOFT, slide=17, decay=2)]),
    "fanfare": (
        -15,
        [
            Note(start_s, pitch, length_s, BUZZ, 0.5, attack_s=0.015, decay=1.2)
            for start_s, length_s, chord in FANFARE
            for pitch in chord
        ],
    ),
}

MUSIC_DB = -14
BEAT_S = 0.75
# Each bar's bass note, its chord, and its tune as (beat, pitch).
BARS: list[tuple[int, tuple[int, ...], list[tuple[float, int]]]] = [
    (48, (60, 64, 67, 71), [(0, 76), (1.5, 79), (3, 74)]),
    (45, (60, 64, 67, 69), [(0, 72), (2.5, 69), (3, 72)]),
    (41, (57, 60, 64, 67), [(0, 76), (1.5, 72), (3, 69)]),
    (43, (59, 62, 67, 69), [(0, 74)]),
    (48, (60, 64, 67, 71), [(0, 76), (1.5, 79), (3, 81)]),
    (45, (60, 64, 67, 69), [(0, 79), (1.5, 76), (3, 72)]),
    (50, (57, 60, 65, 69), [(0, 74), (1.5, 77), (3, 76)]),
    (43, (59, 62, 67, 69), [(0, 74), (2.5, 71), (3, 74)]),
]
ARPEGGIO = (0, 2, 1, 3, 2, 1, 3, 2)


def music() -> Iterator[Note]:
    for number, (bass, chord, tune) in enumerate(BARS):
        bar_s = number * 4 * BEAT_S
        for pitch in chord[:3]:
            yield Note(bar_s, pitch, 4.4 * BEAT_S, SOFT, 0.16, attack_s=0.6, decay=0.4)
        for beat in (0, 1.5, 2, 3.5):
            yield Note(bar_s + beat * BEAT_S, bass, 0.45, ROUND, 0.55, attack_s=0.012, decay=1.5)
        for step, index in enumerate(ARPEGGIO):
            start_s = bar_s + step * BEAT_S / 2
            yield Note(start_s, chord[index], 0.3, CHIP, 0.2, attack_s=0.006)
            yield Note(start_s + 0.75 * BEAT_S, chord[index] + 12, 0.25, SOFT, 0.07, attack_s=0.006)
        for beat, pitch in tune:
            yield Note(bar_s + beat * BEAT_S, pitch, 1.5, BELL, 0.36, attack_s=0.008)


def hertz(note: Note, age: float) -> float:
    return 440 * math.pow(2, (note.pitch + note.slide * age - 69) / 12)


def tone(note: Note, count: int, rate: int) -> Iterator[float]:
    phase = 0.0
    for i in range(count):
        age = i / count
        phase += math.tau * hertz(note, age) / rate
        # High harmonics die first, as a plucked string's do.
        yield sum(
            strength * math.exp(-0.4 * n * age) * math.sin((n + 1) * phase)
            for n, strength in enumerate(note.voice)
            if strength
        )


def noise(note: Note, count: int, rate: int) -> Iterator[float]:
    """Filtered twice, about equally loud at any pitch, and with its peaks rounded off."""
    rng, once, twice = Random(count), 0.0, 0.0
    for i in range(count):
        share = 1 - math.exp(-math.tau * hertz(note, i / count) / rate)
        once += (2 * rng.random() - 1 - once) * share
        twice += (once - twice) * share
        yield math.tanh(3 * twice / math.sqrt(share))


def samples(note: Note, rate: int) -> Iterator[float]:
    count = round(note.length_s * rate)
    for i, sample in enumerate((tone if note.voice else noise)(note, count, rate)):
        age = i / count
        # From zero and back to zero, or the ends would click.
        envelope = min(i / rate / note.attack_s, 1, 4 * (1 - age)) * math.exp(-note.decay * age)
        yield note.gain * envelope * sample


def mix(notes: Iterable[Note], length_s: float, rate: int) -> list[float]:
    """Notes that ring past the end carry on at the start, which makes a loop seamless."""
    track = [0.0] * round(length_s * rate)
    for note in notes:
        for i, sample in enumerate(samples(note, rate), round(note.start_s * rate)):
            track[i % len(track)] += sample
    return track


def save(path: Path, track: list[float], rate: int, loudness_db: float) -> None:
    window = rate // 20
    energy = [0.0, *itertools.accumulate(sample * sample for sample in track + [0.0] * window)]
    loudest = max(energy[i + window] - energy[i] for i in range(len(track)))
    gain = 32767 * 10 ** (loudness_db / 20) / math.sqrt(loudest / window)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(struct.pack(f"={len(track)}h", *(round(x * gain) for x in track)))


def write(folder: Path) -> None:
    for kind, (loudness_db, notes) in EFFECTS.items():
        length_s = max(note.start_s + note.length_s for note in notes) + 0.005
        save(folder / f"{kind}.wav", mix(notes, length_s, EFFECT_RATE), EFFECT_RATE, loudness_db)
    loop = mix(music(), len(BARS) * 4 * BEAT_S, MUSIC_RATE)
    # The first play starts from silence, so the file opens at the last moment near zero.
    start = min(range(-200, 0), key=lambda i: abs(loop[i]) + abs(loop[i - 1]))
    save(folder / "music.wav", loop[start:] + loop[:start], MUSIC_RATE, MUSIC_DB)
