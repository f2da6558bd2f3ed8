-- A headlong fight in E minor. The lantern theme breaks through in G major in the last section.

local DRIVE = "b:2 b 8 b b 8 b 5"
local SPIN = "8:1 5 3 5 8 5 3 5 10 8 5 8 10 8 5 3"
local BEAT = {
  kick = "X.....x.X.x.....",
  snare = ("....X.......X..."):rep(3) .. "....X..o..x.Xoxx",
  hat = "x.o.",
  crash = "X" .. ("."):rep(127),
}

---@type Song
return {
  tempo = 168, meter = 16, room = 1, drum_level = 7,
  parts = {
    lead = { instrument = "brass", level = 0, echo = 0.12, gate = 0.82 },
    second = { instrument = "square", level = -7, pan = -0.35 },
    spin = { instrument = "pluck", level = -8, floor = "A3", pan = 0.45 },
    stabs = { instrument = "organ", level = -9, floor = "D3", pan = -0.4, gate = 0.55 },
    bass = { instrument = "growl", level = -1, floor = "A1", reverb = 0, gate = 0.75 },
  },
  {
    chords = "Em | C Em | Em | F | Em | C Em | F | B7",
    lines = {
      lead = [[
        B4:3 E5 F#5:2 G5:4 B5 | C6:6 B5:2 G5:6 r:2 | E5:2 E5 r G5 Bb5 A5 G5 E5 | F5:3 A5 F5:2 C5:8 |
        B4:3 E5 F#5:2 G5:4 B5 | C6:6 E6:2 B5:6 r:2 | C6:3 A5 F5:2 A5 C6 A5 F5 | F#5:3 D#5 F#5:2 B5:8
      ]],
      spin = SPIN,
      stabs = "1+5+8:3 1+5+8 1+5+8:2 r:8",
      bass = DRIVE,
    },
    drums = BEAT,
  },
  {
    chords = "Am | Bb | Am | Bb | Cm | C#dim | Dsus4 | D7",
    lines = {
      lead = [[
        A4:2 r A4 C5 E5:4 D#5:2 E5 | F5:6 D5:2 Bb4:8 | A4:2 r A4 C5 E5:4 G#5:2 A5 |
        Bb5:6 F5:2 D5:8 | C5:3 Eb5 G5:2 C6:8 | C#5:3 E5 G5:2 C#6:8 |
        D6:3 A5 G5:2 D6:3 A5 G5:2 | F#5:2 A5 C6 A5 F#5 E5 D5 r]],
      stabs = "1+3+5:6 1+3+5 1+3+5:4",
      bass = "b:2 b:1 b b:2 8 b b:1 b 8:2 b",
    },
    drums = {
      kick = "X..x..x...x.....",
      snare = ("........X......."):rep(6) .. "x...x...x...x... x.o.x.o.xoxoXxXx",
      tom = "............x.x.",
      hat = "x.o.",
    },
  },
  {
    chords = "G | C G | Am | Em | C | Am | F | B7",
    lines = {
      lead = [[
        D5:3 G5 A5:2 B5:4 D6 | E6:6 D6:2 B5:8 | C6:3 B5 A5:2 E5:4 A5 | B5:6 A5:2 G5:8 |
        G5:3 C6 D6:2 E6:8 | E6:3 C6 B5:2 A5:8 | A5:3 C6 A5:2 F5:4 A5 | B5:2 A5 F#5 D#5 B4:4 r]],
      second = [[
        B4:8 G5:4 B5 | G5:8 D5 | E5:8 C5 | G5:6 F#5:2 E5:8 |
        E5:8 G5 | C5:8 E5 | F5:8 C5 | D#5:4 B4 F#4 r]],
      spin = SPIN,
      bass = DRIVE,
    },
    drums = BEAT,
  },
}
