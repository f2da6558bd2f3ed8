-- A grim march in C minor for organ, brass and war drums.

---@type Song
return {
  tempo = 100, meter = 16, room = 2.4, drum_level = 6,
  parts = {
    organ = { instrument = "organ", level = -1, reverb = 0.4 },
    brass = { instrument = "brass", level = -1, echo = 0.16, reverb = 0.3 },
    toll = { instrument = "bell", level = -8, floor = "G3", pan = -0.45, reverb = 0.6 },
    clock = { instrument = "pluck", level = -9, floor = "G3", pan = 0.45 },
    choir = { instrument = "pad", level = -8, floor = "D3", pan = -0.3, reverb = 0.5 },
    bass = { instrument = "growl", level = -2, floor = "G1", reverb = 0.04, gate = 0.75 },
  },
  {
    chords = "Cm | Fm/C | Cm | Db | Cm | Ab | F#dim | G",
    lines = {
      organ = [[
        G3:3 C4 D4:2 Eb4:4 G4 | Ab4:6 G4:2 F4:8 | Eb4:3 F4:1 G4:4 Eb4 C4 | Db4:6 F4:2 Ab4:8 |
        G4:3 C5 D5:2 Eb5:4 G5 | Ab5:6 G5:2 Eb5:8 | Eb5:3 D5:1 C5:4 A4 F#4 | G4:8 B4:4 r]],
      toll = "1+8:16 | r",
      clock = "r:2 8 r 5 r 8 5:1 8 5:2",
      choir = "1+3+5:16",
      bass = "b:3 b:1 b:4 b:3 b:1 b:4",
    },
    drums = {
      kick = "X.......x.......",
      tom = "............x... ..........o.x.x.",
      snare = "....o..o........",
    },
  },
  {
    chords = "Fm | Cm | Db | Ab | Fm | Cm/Eb | Db | G7",
    lines = {
      brass = [[
        C5:6 F5:2 Ab5:6 G5:2 | G5:6 Eb5:2 C5:8 | Db5:6 F5:2 Ab5:4 Bb5 | C6:8 Eb5:6 r:2 |
        C6:3 Bb5:1 Ab5:4 G5 F5 | G5:3 F5:1 Eb5:4 D5 C5 | F5:6 Eb5:2 Db5:4 Ab4 | B4:4 D5 G4:6 r:2]],
      toll = "1+8:16",
      clock = "1:1 5 8 5 10 5 8 5 1 5 8 5 10 8 5 3",
      choir = "3+5+8:16",
      bass = "b:2 b b:3 b:1 b:2 b b b",
    },
    drums = {
      kick = "X.......X.....o.",
      snare = "....x..o.o..x... ....x..o.o..xooo",
      tom = ("."):rep(56) .. "x.x.X.X.",
      hat = "..o.",
      crash = "x" .. ("."):rep(63),
    },
  },
}
