-- A broad call to adventure in D major. Its first two bars are the lantern theme, which every
-- song quotes: scale degrees 5 1 2 3 5, then 6 5 3.

---@type Song
return {
  tempo = 108, meter = 16, room = 1.7, drum_level = 6,
  parts = {
    lead = { instrument = "lead", level = 0, echo = 0.2 },
    counter = { instrument = "flute", level = -7, pan = -0.35 },
    harp = { instrument = "harp", level = -8, floor = "G3", pan = 0.45 },
    pad = { instrument = "pad", level = -10, floor = "F3", pan = -0.3, gate = 0.75 },
    bass = { instrument = "bass", level = -2, floor = "A1", reverb = 0 },
  },
  {
    chords = "D | G D | Bm | Em A | D | G F#m | Em A | D",
    lines = {
      lead = [[
        A4:3 D5 E5:2 F#5:4 A5 | B5:6 A5:2 F#5:8 | D5:3 E5 F#5:2 B4:4 D5 | G5:4 F#5:2 D5 E5:8 |
        A4:3 D5 E5:2 F#5:4 A5 | B5:6 D6:2 C#6:4 A5 | G5:3 F#5 E5:2 A5:4 C#5 | D5:12 r:4]],
      counter = [[
        r:16 | r | r | r:10 A4:2 G4 E4 |
        F#4:8 A4:4 D5 | D5:8 C#5 | B4:8 A4:4 G4 | F#4:6 A4:2 G4 F#4 E4 F#4]],
      harp = "1:2 5 8 10 1 5 8 5",
      pad = "3+5+8:8 3+5+8",
      bass = "b:6 b:2 b:4 5",
    },
    drums = {
      kick = "X.......x.......",
      snare = "............x... ....o.......x.oo",
      shaker = "x.o.x.o.x.o.x.oo",
    },
  },
  {
    chords = "G | A | F#m | Bm | Em | Bb | C | Asus4 A",
    lines = {
      lead = [[
        B5:6 A5:2 G5:4 D5 | E5:3 F#5 G5:2 A5:8 | C#6:6 B5:2 A5:4 E5 | F#5:3 A5 C#6:2 B5:8 |
        G5:6 A5:2 B5:4 E5 | F5:3 Bb5 C6:2 D6:8 | G5:3 C6 D6:2 E6:8 | D6:6 B5:2 C#6:4 A5]],
      counter = [[
        G4:8 B4 | C#5:8 E5:4 C#5 | A4:8 C#5 | D5:8 F#5:4 D5 |
        B4:8 G4 | D5:8 F5 | E5:8 G5 | E5:14 r:2]],
      harp = "1:1 5 8 10 12 10 8 5 1 5 8 10 12 10 8 5",
      pad = "3+5+8:8 3+5+8",
      bass = "b:3 b:1 r:2 b b:4 5:2 8",
    },
    drums = {
      kick = "X.....o.x.......",
      snare = ("....x.......x..."):rep(7) .. "....x...o.oox.xx",
      hat = "x.o.x.o.x.o.x.o.",
      crash = "x" .. ("."):rep(63),
    },
  },
}
