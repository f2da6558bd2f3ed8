-- The lantern comes home: the title theme as a gentle waltz in D major.

local HARP = "1:2 5 8 10 8 5"

---@type Song
return {
  tempo = 104, meter = 12, room = 2.2, echo_steps = 4, drum_level = 3,
  parts = {
    bell = { instrument = "bell", level = -2, echo = 0.2, pan = 0.1 },
    lead = { instrument = "lead", level = -1, echo = 0.18 },
    flute = { instrument = "flute", level = -5, pan = -0.3 },
    harp = { instrument = "harp", level = -6, floor = "E3", pan = 0.4 },
    pad = { instrument = "pad", level = -9, floor = "E3", pan = -0.35 },
    bass = { instrument = "bass", level = -4, floor = "A1", reverb = 0.04 },
  },
  {
    chords = "D | D/F# | G | D | Bm | Em | Asus4 | A",
    lines = {
      bell = [[
        A4:4 D5:6 E5:2 | F#5:8 A5:4 | B5:8 A5:4 | F#5:12 |
        D5:4 E5 F#5 | G5:6 F#5:2 E5:4 | D5:8 E5:4 | C#5:12]],
      harp = HARP,
      pad = "3+5+8:12",
      bass = "b:12",
    },
    drums = { shaker = "....x...x..." },
  },
  {
    chords = "G | A | F#m | Bm | Em | F#7 | G | Gm",
    lines = {
      lead = [[
        B5:6 A5:2 G5:4 | E5:4 A5 B5 | C#6:6 B5:2 A5:4 | F#5:8 D5:4 |
        E5:4 G5 B5 | C#6:6 A#5:2 F#5:4 | D6:8 B5:4 | Bb5:6 A5:2 G5:4]],
      flute = "D5:12 | C#5:8 E5:4 | F#5:8 C#5:4 | B4:12 | G4:8 B4:4 | A#4:8 C#5:4 | B4:12 | D5",
      harp = HARP,
      pad = "3+5+7:12",
      bass = "b:8 5:4",
    },
    drums = { kick = "X...........", shaker = "..o.X.o.X.o.", block = "........o..." },
  },
  {
    chords = "D | Bm7 | G | D/F# | Em7 | A7 | D | Gm/D",
    lines = {
      lead = [[
        A4:4 D5:6 E5:2 | F#5:8 A5:4 | B5:8 D6:4 | A5:8 F#5:4 |
        G5:6 F#5:2 E5:4 | A5:8 C#5:4 | D5:12 | r]],
      bell = "r:12 | r | r | r:4 D6 A5 | r:12 | r | r:2 A5 D6 E6 F#6:4 | D6:4 Bb5 G5",
      flute = "F#4:12 | B4:8 D5:4 | G5:8 B4:4 | D5:12 | B4 | C#5:8 G4:4 | F#4:12 | G4:8 Bb4:4",
      harp = HARP,
      pad = "3+5+8:12",
      bass = "b:8 b:4",
    },
    drums = {
      kick = "X...........",
      shaker = "....X.o.x...",
      crash = "x" .. ("."):rep(95),
    },
  },
}
