-- The lantern theme in D minor, guttering out.

---@type Song
return {
  tempo = 144, meter = 16, room = 1.8, drum_level = 4, once = true,
  parts = {
    lead = { instrument = "lead", level = 0, echo = 0.15 },
    harp = { instrument = "harp", level = -8, floor = "D3", pan = 0.4 },
    pad = { instrument = "pad", level = -8, floor = "D3", pan = -0.35, gate = 0.7 },
    bass = { instrument = "bass", level = -3, floor = "A1", reverb = 0.04 },
  },
  {
    chords = "Dm | Gm A | Dm",
    lines = {
      lead = "A4:3 D5 E5:2 F5:4 A5 | Bb5:4 G5 E5 C#5 | D5:10 r:6",
      harp = "1:4 5 8 10 | 10 8 5 3 | 1:1 5 8 10:9 r:4",
      pad = "3+5+8:16 | 3+5+8:8 3+5+8 | 3+5+8:12 r:4",
      bass = "b:16 | b:8 b | b:10 r:6",
    },
    drums = { tom = "x............... ............o.o. x..............." },
  },
}
