-- The drum kit. `pan` runs from -1 (left) to 1 (right) and `reverb` is the send level.

---@class Drum
---@field [integer] Layer
---@field pan number
---@field reverb number

---@type table<string, Drum>
return {
  kick = {
    pan = 0, reverb = 0.03,
    { wave = "sine", from = 170, to = 52, glide = 0.055, time = 0.18, decay = 0.07 },
    { wave = "noise", from = 1800, time = 0.015, gain = 0.12 },
  },
  snare = {
    pan = 0.08, reverb = 0.25,
    { wave = "triangle", from = 250, to = 165, time = 0.09, decay = 0.035, gain = 0.4 },
    { wave = "noise", from = 3000, q = 0.6, hold = 3, time = 0.17, decay = 0.05, gain = 0.55 },
  },
  hat = {
    pan = 0.35, reverb = 0.08,
    { wave = "noise", from = 8500, q = 2, time = 0.05, decay = 0.016, gain = 0.3 },
  },
  shaker = {
    pan = -0.35, reverb = 0.12,
    { wave = "noise", from = 6500, q = 2, time = 0.08, attack = 0.014, decay = 0.025, gain = 0.3 },
  },
  crash = {
    pan = -0.25, reverb = 0.3,
    { wave = "noise", from = 6500, to = 5000, time = 1, attack = 0.006, decay = 0.35, gain = 0.2 },
  },
  tom = {
    pan = -0.2, reverb = 0.3,
    { wave = "triangle", from = 160, to = 82, glide = 0.12, time = 0.3, decay = 0.1, gain = 0.7 },
    { wave = "noise", from = 700, time = 0.05, decay = 0.015, gain = 0.2 },
  },
  bongo = {
    pan = 0.4, reverb = 0.2,
    { wave = "sine", from = 420, to = 330, glide = 0.02, time = 0.11, decay = 0.03, gain = 0.5 },
  },
  block = {
    pan = -0.4, reverb = 0.35,
    { wave = "wood", from = 900, to = 840, time = 0.05, decay = 0.012, gain = 0.35 },
  },
  drip = {
    pan = 0.55, reverb = 1.2,
    { wave = "sine", from = 850, to = 2100, time = 0.06, decay = 0.025, gain = 0.3 },
  },
}
