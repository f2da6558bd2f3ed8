-- A skipping, swung walk in G major.

local CHORDS = "G | C G | Em | Am D | G | C Bm | Am D | G"
local TUNE = [[
  D5:2 G5 r A5 B5:4 D6 | E6:4 r:2 D6 B5:4 r | G5:2 A5 B5 G5 E5:4 G5 | A5:2 C6 B5 G5 A5:4 r |
  D5:2 G5 r A5 B5:4 D6 | E6:4 G6:2 E6 D6:4 B5 | C6:2 B5 A5 E5 F#5:4 A5 | G5:6 D5:2 G5 r:6]]
local STRUM = "r:2 3+5+8 r 3+5+8 r 3+5+8 r 3+5+8"
local WALK = "b:4 5 b 5:2 8"
local BEAT = { kick = "X.......x.....o.", snare = "....x.......x...", hat = "x.o.x.o.x.o.x.o." }

---@type Song
return {
  tempo = 140, meter = 16, swing = 0.45, room = 1.1, echo_steps = 4, drum_level = 7,
  parts = {
    lead = { instrument = "square", level = -1, echo = 0.14, gate = 0.78 },
    flute = { instrument = "flute", level = 0, echo = 0.16 },
    counter = { instrument = "lead", level = -8, pan = -0.4 },
    strum = { instrument = "pluck", level = -8, floor = "E3", pan = 0.4, gate = 0.6 },
    harp = { instrument = "harp", level = -9, floor = "G3", pan = -0.45 },
    bass = { instrument = "bass", level = -2, floor = "C2", reverb = 0, gate = 0.7 },
  },
  { chords = CHORDS, lines = { lead = TUNE, strum = STRUM, bass = WALK }, drums = BEAT },
  {
    chords = CHORDS,
    lines = {
      lead = TUNE,
      counter = [[
        B4:8 D5:4 G5 | G5:8 D5:4 B4:2 D5 | E5:8 B4 | C5:8 D5:2 E5 F#5 D5 |
        B4:8 D5:4 G5 | G5:8 F#5:4 D5 | E5:4 C5 D5 C5 | B4:8 r:2 G4 A4 B4]],
      strum = STRUM,
      bass = WALK,
    },
    drums = {
      kick = BEAT.kick,
      snare = BEAT.snare:rep(7) .. "....x...x.o.x.x.",
      hat = BEAT.hat,
      block = "..........x..... ..x.......x.....",
    },
  },
  {
    chords = "C | D | Bm | Em | Am | G/B | C A7 | D7",
    lines = {
      flute = [[
        E5:6 G5:2 C6:8 | A5:4 B5:2 A5 F#5:4 D5 | D5:6 F#5:2 B5:8 | G5:4 A5:2 G5 E5:8 |
        C5:4 E5 A5 C6 | B5:6 A5:2 G5:4 D5 | E5:4 G5 A5 C#6 | D6:6 C6:2 A5 F#5 E5 r]],
      harp = "1:2 5 8 10 12 10 8 5",
      strum = "r:4 3+5+7 r 3+5+7",
      bass = "b:6 b:2 b:4 b",
    },
    drums = {
      kick = "X.....o.x.......",
      snare = ("............x..."):rep(7) .. "....x.o.x.o.x.x.",
      shaker = "x.x.X.x.x.x.X.x.",
    },
  },
}
