-- The sound effects. Frequent sounds are short and quiet; rewards quote the lantern theme.

local run = require("layers").run

---@class Effect
---@field name string
---@field level number The RMS of its loudest tenth of a second in dBFS, if the peak limit allows.
---@field [integer] Layer|Layer[]

---@type Effect[]
return {
  {
    name = "jump", level = -22,
    { wave = "square", from = 250, to = 640, glide = 0.11, time = 0.15, decay = 0.09, gain = 0.5 },
    { wave = "triangle", from = 250, to = 640, glide = 0.11, time = 0.15, decay = 0.09 },
    { wave = "noise", from = 1500, to = 3000, time = 0.05, decay = 0.02, gain = 0.2 },
  },
  {
    name = "land", level = -26,
    { wave = "round", from = 170, to = 70, time = 0.08, decay = 0.03 },
    { wave = "noise", from = 900, to = 350, time = 0.08, decay = 0.025, gain = 0.7 },
  },
  {
    name = "shoot", level = -23,
    { wave = "thin", from = 420, to = 220, glide = 0.025, time = 0.13, decay = 0.04 },
    { wave = "noise", from = 4800, to = 1600, q = 3, time = 0.19, attack = 0.03, decay = 0.08 },
  },
  {
    name = "arrow_hit", level = -23,
    { wave = "wood", from = 380, to = 170, time = 0.05, decay = 0.022 },
    { wave = "noise", from = 1700, to = 800, time = 0.04, decay = 0.012, gain = 0.8 },
    { wave = "round", from = 210, wobble = { 38, 3 }, time = 0.19, decay = 0.06, gain = 0.45 },
  },
  {
    name = "arrow_block", level = -24,
    { wave = "sine", from = 1560, time = 0.22, decay = 0.055 },
    { wave = "sine", from = 2390, time = 0.18, decay = 0.04, gain = 0.7 },
    { wave = "sine", from = 4130, time = 0.1, decay = 0.025, gain = 0.4 },
    { wave = "noise", from = 4000, time = 0.02, gain = 0.5 },
  },
  {
    name = "coin", level = -23,
    run("D6 A6", 0.035, { wave = "square", time = 0.05, gain = 0.6 }),
    run("D7", 0, { wave = "triangle", at = 0.07, time = 0.26, decay = 0.07, gain = 0.7 }),
    run("D6", 0, { wave = "glass", at = 0.07, time = 0.26, decay = 0.08, gain = 0.5 }),
  },
  {
    name = "heart", level = -20,
    run("A4 D5 F#5 A5 D6", 0.06, { wave = "flute", time = 0.26, decay = 0.09 }),
    run("F#6", 0, { wave = "sine", at = 0.3, time = 0.4, decay = 0.13, wobble = { 8, 0.2 } }),
  },
  {
    name = "block", level = -21,
    { wave = "round", from = 230, to = 130, time = 0.07, decay = 0.04 },
    run("D5 A5 E6", 0.045, { wave = "pulse", at = 0.03, time = 0.13, decay = 0.05, gain = 0.6 }),
  },
  {
    name = "bump", level = -23,
    { wave = "square", from = 190, to = 105, time = 0.11, decay = 0.04, gain = 0.6 },
    { wave = "triangle", from = 190, to = 105, time = 0.11, decay = 0.05 },
    { wave = "noise", from = 600, time = 0.03, gain = 0.3 },
  },
  {
    name = "brick", level = -21,
    { wave = "round", from = 200, to = 60, time = 0.12, decay = 0.05, gain = 0.7 },
    { wave = "noise", from = 2000, to = 500, hold = 9, time = 0.3, decay = 0.09 },
    { wave = "noise", from = 1500, q = 4, at = 0.1, time = 0.05, decay = 0.02, gain = 0.7 },
    { wave = "noise", from = 1000, q = 4, at = 0.18, time = 0.05, decay = 0.02, gain = 0.55 },
    { wave = "noise", from = 1900, q = 4, at = 0.27, time = 0.06, decay = 0.02, gain = 0.35 },
  },
  {
    name = "stomp", level = -20,
    { wave = "round", from = 480, to = 110, time = 0.07 },
    { wave = "noise", from = 1200, to = 400, time = 0.06, decay = 0.03, gain = 0.5 },
    { wave = "flute", from = 240, to = 720, at = 0.055, time = 0.11, decay = 0.07, gain = 0.8 },
  },
  {
    name = "enemy_die", level = -21,
    run("A5 F5 C5 G4", 0.04, { wave = "pulse", time = 0.06, decay = 0.05, gain = 0.7 }),
    { wave = "noise", from = 2600, to = 450, hold = 5, time = 0.32, attack = 0.01, decay = 0.11 },
  },
  {
    name = "hurt", level = -18,
    { wave = "saw", from = 680, to = 190, wobble = { 30, 2.5 }, time = 0.28, decay = 0.17 },
    { wave = "noise", from = 1800, to = 700, hold = 7, time = 0.1, decay = 0.04, gain = 0.6 },
  },
  {
    name = "die", level = -18,
    { wave = "noise", from = 1800, to = 400, hold = 8, time = 0.16, decay = 0.06, gain = 0.7 },
    run("Bb5 A5 F5 E5 D5", 0.11, { wave = "pulse", time = 0.14, decay = 0.12 }),
    { wave = "flute", from = 440, to = 147, wobble = { 9, 0.7 }, at = 0.55, time = 0.6,
      decay = 0.3 },
  },
  {
    name = "spring", level = -20,
    { wave = "round", from = 160, to = 700, glide = 0.25, wobble = { 24, 3 }, time = 0.42,
      decay = 0.2 },
    { wave = "wood", from = 240, to = 130, time = 0.04, gain = 0.5 },
  },
  {
    name = "checkpoint", level = -20,
    { wave = "noise", from = 600, to = 3000, time = 0.3, attack = 0.08, gain = 0.15 },
    run("A4 D5 E5 F#5", 0.075, { wave = "glass", time = 0.3, decay = 0.1 }),
    run("A5 D6", 0.02, { wave = "glass", at = 0.3, time = 0.65, decay = 0.2, gain = 0.7 }),
  },
  {
    name = "switch", level = -22,
    { wave = "noise", from = 2600, q = 3, time = 0.025, decay = 0.01 },
    { wave = "wood", from = 330, to = 260, time = 0.05, decay = 0.02 },
    { wave = "noise", from = 1700, q = 3, at = 0.07, time = 0.025, decay = 0.01, gain = 0.7 },
    run("E5 B5", 0.06, { wave = "square", at = 0.07, time = 0.14, decay = 0.05, gain = 0.6 }),
  },
  {
    name = "gate", level = -20,
    { wave = "noise", from = 220, to = 420, q = 2, time = 0.75, attack = 0.05, gain = 0.5 },
    { wave = "saw", from = 62, to = 84, wobble = { 14, 2 }, time = 0.7, attack = 0.04, gain = 0.3 },
    run("E4 F4 E4 F#4 F4 G4 F#4", 0.085, { wave = "wood", time = 0.05, decay = 0.015, gain = 0.6 }),
    { wave = "round", from = 150, to = 55, at = 0.64, time = 0.28, decay = 0.09 },
    { wave = "noise", from = 1100, to = 300, at = 0.64, time = 0.18, decay = 0.05, gain = 0.6 },
  },
  {
    name = "goal", level = -18,
    run("A4 D5 E5 F#5 A5", 0.11, { wave = "pulse", time = 0.14, decay = 0.2 }),
    run("B5 C#6", 0.24, { wave = "pulse", at = 0.6, time = 0.26, decay = 0.4 }),
    run("D5 E5", 0.24, { wave = "flute", at = 0.6, time = 0.26, gain = 0.4 }),
    run("D3 F#3 G3 A3", 0.28, { wave = "triangle", time = 0.26, gain = 0.6 }),
    run("D6", 0, { wave = "pulse", at = 1.1, time = 1, decay = 0.5, wobble = { 6, 0.15 } }),
    run("D3 A4 F#5", 0, { wave = "flute", at = 1.1, time = 1, decay = 0.5, gain = 0.45 }),
    run("F#6 A6 D7", 0.09, { wave = "sine", at = 1.25, time = 0.5, decay = 0.15, gain = 0.3 }),
  },
  {
    name = "boss_hit", level = -18,
    { wave = "saw", from = 320, to = 85, wobble = { 34, 3 }, time = 0.36, decay = 0.18 },
    { wave = "square", from = 452, to = 120, time = 0.22, decay = 0.09, gain = 0.5 },
    { wave = "noise", from = 2200, to = 500, hold = 10, time = 0.18, decay = 0.06, gain = 0.7 },
  },
  {
    name = "boss_land", level = -18,
    { wave = "round", from = 140, to = 44, glide = 0.18, time = 0.55, decay = 0.18 },
    { wave = "noise", from = 650, to = 110, hold = 24, time = 0.6, decay = 0.18, gain = 0.8 },
  },
  {
    name = "boss_throw", level = -21,
    { wave = "noise", from = 350, to = 2200, q = 2.5, time = 0.32, attack = 0.11 },
    { wave = "saw", from = 105, to = 250, wobble = { 26, 1.5 }, time = 0.22, attack = 0.03,
      gain = 0.45 },
  },
  {
    name = "boss_die", level = -17,
    { wave = "saw", from = 380, to = 50, wobble = { 13, 3 }, time = 1.4, gain = 0.45 },
    { wave = "noise", from = 1500, to = 250, hold = 10, time = 0.3, decay = 0.1 },
    { wave = "noise", from = 1100, to = 200, hold = 14, at = 0.28, time = 0.3, decay = 0.1 },
    { wave = "noise", from = 1700, to = 250, hold = 10, at = 0.52, time = 0.3, decay = 0.1 },
    { wave = "noise", from = 1000, to = 200, hold = 16, at = 0.78, time = 0.3, decay = 0.1 },
    { wave = "noise", from = 1400, to = 90, hold = 18, at = 1.1, time = 1.3, decay = 0.4 },
    { wave = "round", from = 130, to = 42, glide = 0.4, at = 1.1, time = 1, decay = 0.3 },
    run("A5 D6 E6 F#6 A6", 0.1, { wave = "glass", at = 1.6, time = 0.6, decay = 0.18, gain = 0.2 }),
  },
  {
    name = "menu_move", level = -27,
    run("A5", 0, { wave = "flute", time = 0.06, decay = 0.025 }),
  },
  {
    name = "menu_select", level = -22,
    run("D5 A5 D6", 0.05, { wave = "pulse", time = 0.16, decay = 0.05 }),
  },
  {
    name = "pause", level = -23,
    run("A5 F#5 D5", 0.075, { wave = "flute", time = 0.2, decay = 0.06 }),
  },
  {
    name = "splash", level = -22,
    { wave = "sine", from = 380, to = 120, time = 0.09, decay = 0.05, gain = 0.7 },
    { wave = "noise", from = 3200, to = 900, time = 0.48, attack = 0.02, decay = 0.13 },
    { wave = "sine", from = 420, to = 950, at = 0.13, time = 0.06, gain = 0.3 },
    { wave = "sine", from = 620, to = 1400, at = 0.23, time = 0.05, gain = 0.22 },
    { wave = "sine", from = 520, to = 1150, at = 0.34, time = 0.05, gain = 0.15 },
  },
}
