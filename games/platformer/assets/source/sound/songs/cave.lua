-- Slow bells and dripping water in A minor, with long echoes.

---@type Song
return {
  tempo = 90, meter = 16, room = 3, drum_level = 5,
  parts = {
    bell = { instrument = "bell", level = 0, echo = 0.35, reverb = 0.4 },
    flute = { instrument = "flute", level = -2, echo = 0.2, reverb = 0.4, pan = -0.1 },
    ripple = { instrument = "marimba", level = -8, floor = "E3", pan = 0.45, echo = 0.3 },
    pad = { instrument = "pad", level = -9, floor = "D3", pan = -0.35, reverb = 0.4 },
    bass = { instrument = "bass", level = -2, floor = "A1", reverb = 0.05 },
  },
  {
    chords = "Am | Dm/A | Am | Em | Am | D/A | Fmaj7 | Esus4 E",
    lines = {
      bell = [[
        E4:3 A4 B4:2 C5:4 E5 | F5:6 E5:2 D5:8 | r:4 C5:3 B4 A4:2 E5:4 | B4:12 r:4 |
        E4:3 A4 B4:2 C5:4 E5 | F#5:6 E5:2 A5:8 | r:4 G5:3 E5 C5:2 A4:4 | B4:8 G#4]],
      ripple = "1:2 r 5 8 r 5 10 r",
      pad = "3+5+8:16",
      bass = "b:10 b:2 r:4",
    },
    drums = {
      kick = "x..o............",
      drip = "......x......... ...........o..x. ................ ..o.......x.....",
      shaker = "....o.......o...",
    },
  },
  {
    chords = "F | G | Em | Am | Dm | Bb | Dm/F | E7",
    lines = {
      flute = [[
        A4:4 C5 F5:6 E5:2 | D5:8 B4:4 D5 | G5:6 F#5:2 E5:4 B4 | C5:12 r:4 |
        D5:4 F5 A5:6 G5:2 | F5:8 D5:4 F5 | A5:4 F5 E5 D5 | E5:8 B4:4 r]],
      bell = "r:16 | r:12 G5:4 | r:16 | r:6 E5:2 A5 B5 C6:4 | r:16 | r:12 Bb5:4 | r:16 | r:8 G#5",
      ripple = "1:2 5 8 5 10 5 8 5",
      pad = "3+5+7:16",
      bass = "b:6 b:6 b:4",
    },
    drums = {
      kick = "x..o......o.....",
      block = "........x.......",
      drip = "..............x. .....o..........",
      shaker = "..o.x.o...o.x.o.",
    },
  },
}
