-- An airy 6/8 dance in F Lydian for flute, marimba and hand drums.

local CHORDS = "F | G/F | F | G/F | Am | Em | Dm G | C"
local TUNE = [[
  C5:2 F5 G5 A5:4 C6:2 | D6:6 B5:4 G5:2 | C6:4 A5:2 F5 G5 A5 | G5:10 r:2 |
  E5:2 A5 B5 C6:4 E6:2 | D6:4 B5:2 G5:6 | A5:2 F5 D5 G5 B5 D6 | C6:8 r:4]]
local CLIMB = "1:2 5 8 10 8 5"
local SWAY = "b:4 r:2 b:4 b:2"

---@type Song
return {
  tempo = 126, meter = 12, room = 1.6, echo_steps = 4, drum_level = 6,
  parts = {
    flute = { instrument = "flute", level = 0, echo = 0.18 },
    lead = { instrument = "lead", level = -1, echo = 0.2 },
    birds = { instrument = "bell", level = -13, pan = -0.55, echo = 0.4 },
    marimba = { instrument = "marimba", level = -4, floor = "F3", pan = 0.35 },
    pad = { instrument = "pad", level = -10, floor = "E3", pan = -0.4, gate = 0.7 },
    bass = { instrument = "bass", level = -3, floor = "C2", reverb = 0, gate = 0.75 },
  },
  {
    chords = CHORDS,
    lines = { flute = TUNE, marimba = CLIMB, bass = SWAY },
    drums = { kick = "x...........", bongo = "....o.x...o. ....o.x.o.x.", shaker = "x.o.o." },
  },
  {
    chords = CHORDS,
    lines = {
      flute = TUNE,
      birds = [[
        r:12 | r:6 D6:1 G6 B6:4 | r:12 | r:4 B6:1 G6 D6:2 G6:4 |
        r:12 | r:6 E6:1 G6 B6:4 | r:12 | r:4 G6:1 E6 G6:2 C7:4]],
      marimba = "1:2 5:1 8 10:2 5 8 5",
      pad = "3+5+8:6 3+5+8",
      bass = SWAY,
    },
    drums = { kick = "X.....o.....", bongo = "..o.o.X...oo ..o.o.X.oox.", shaker = "X.oox." },
  },
  {
    chords = "Dm | Am | Bb | F | Gm | Am | Bbmaj7 | Csus4 C",
    lines = {
      lead = [[
        F5:4 A5 D6 | C6:6 B5:2 A5 E5 | D5:4 F5 Bb5 | A5:6 G5:2 F5 C5 |
        Bb4:4 D5 G5 | E5:4 A5 C6 | D6:6 C6:2 A5 F5 | G5:6 E5:4 r:2]],
      marimba = "1+5:2 8 10 1+5 10 8",
      pad = "3+5+7:6 3+5+7",
      bass = "b:4 5 8",
    },
    drums = {
      kick = "X.......o...",
      block = "....x...x...",
      bongo = ("......x...o."):rep(7) .. "x.oox.xoxoX.",
      shaker = "X.o.x.",
    },
  },
}
