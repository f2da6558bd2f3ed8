#!/usr/bin/env python3
"""Writes assets/sounds, the same on every run."""
import math
import random
import struct
import wave
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "sounds"
RATE = 22050


def tone(seconds, start, end=None, edge=0.3, warble=0):
    """A glide between two pitches. `edge` adds the odd harmonics of a square wave."""
    count, phase, samples = int(seconds * RATE), 0, []
    for i in range(count):
        pitch = start * ((end or start) / start) ** (i / count)
        phase += math.tau * pitch * (1 + warble * math.sin(math.tau * 2 * i / count)) / RATE
        samples.append(math.sin(phase) + edge * (math.sin(3 * phase) + 0.6 * math.sin(5 * phase)))
    return samples


def noise(seconds, start, end):
    """Noise through a low-pass filter whose cutoff glides."""
    count, dice, first, second, samples = int(seconds * RATE), random.Random(1), 0, 0, []
    for i in range(count):
        share = 1 - math.exp(-math.tau * start * (end / start) ** (i / count) / RATE)
        first += share * (dice.uniform(-1, 1) - first)
        second += share * (first - second)
        samples.append(3 * second / math.sqrt(share))
    return samples


def struck(samples, power=2):
    """Dies away, after an attack just long enough not to click."""
    return [s * min(1, i / 50) * (1 - i / len(samples)) ** power for i, s in enumerate(samples)]


def swell(samples):
    """Fades in and out, so that overlapping repeats make a steady sound."""
    return [s * math.sin(math.pi * i / len(samples)) for i, s in enumerate(samples)]


def mix(*parts):
    return [sum(samples) for samples in zip(*parts)]


def tune(seconds, *pitches):
    return [s for pitch in pitches for s in struck(tone(seconds, pitch, edge=0.2), 1)]


SOUNDS = {
    "shot": (0.3, struck(tone(0.14, 1500, 280))),
    "bolt": (0.3, struck(tone(0.2, 900, 200, warble=0.25))),
    "thrust": (0.2, swell(noise(0.2, 320, 320))),
    "saucer": (0.12, swell(tone(0.3, 520, edge=0.1, warble=0.14))),
    "beat": (0.35, struck(tone(0.14, 92, 64))),
    "knock": (0.3, struck(mix(tone(0.09, 170, 90), noise(0.09, 900, 200)), 3)),
    "crack": (0.55, struck(mix(noise(0.5, 2400, 150), tone(0.5, 110, 40, edge=0)), 3)),
    "wreck": (0.7, struck(mix(noise(1.1, 3000, 60), tone(1.1, 190, 28)), 2.5)),
    "wave": (0.3, tune(0.09, 392, 523, 784)),
    "extra_life": (0.35, tune(0.07, 784, 988, 1175, 1568, 1175, 1568)),
    "game_over": (0.35, tune(0.18, 392, 311, 262, 196)),
    "blip": (0.25, tune(0.05, 660, 990)),
}

for name, (peak, sound) in SOUNDS.items():
    gain = 32767 * peak / max(map(abs, sound))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(sound)}h", *(round(s * gain) for s in sound)))
