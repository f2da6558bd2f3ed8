-- The track: 16 bars of house in F minor, at 120 beats a minute. Bars and their sixteenths count from 0.

local Tape = require("tape")
local dsp = require("dsp")
local instruments = require("instruments")

local BEAT, BARS = 0.5, 16
local STEP, BAR = BEAT / 4, BEAT * 4
local SWING = 0.12 * STEP -- How late every second sixteenth is.

local CHORDS = {
  Fm9 = { root = dsp.pitch("F2"), notes = dsp.pitches("Ab3 C4 Eb4 G4"), arp = dsp.pitches("F4 Ab4 C5 Eb5 G5") },
  Dbmaj9 = { root = dsp.pitch("Db2"), notes = dsp.pitches("Ab3 C4 Eb4 F4"), arp = dsp.pitches("F4 Ab4 C5 Db5 F5") },
  Abmaj9 = { root = dsp.pitch("Ab1"), notes = dsp.pitches("G3 Bb3 C4 Eb4"), arp = dsp.pitches("Eb4 Ab4 Bb4 C5 Eb5") },
  Bbm9 = { root = dsp.pitch("Bb1"), notes = dsp.pitches("Ab3 C4 Db4 F4"), arp = dsp.pitches("F4 Ab4 Bb4 Db5 F5") },
  Cm7 = { root = dsp.pitch("C2"), notes = dsp.pitches("G3 Bb3 Eb4 G4"), arp = dsp.pitches("G4 Bb4 C5 Eb5 G5") },
  Eb9sus = { root = dsp.pitch("Eb2"), notes = dsp.pitches("Ab3 Bb3 Db4 F4"), arp = dsp.pitches("Ab4 Bb4 Db5 Eb5 Ab5") },
}

local PROGRESSION = {
  "Fm9", "Fm9", "Dbmaj9", "Dbmaj9", "Abmaj9", "Abmaj9", "Bbm9", "Eb9sus",
  "Fm9", "Fm9", "Dbmaj9", "Dbmaj9", "Bbm9", "Bbm9", "Cm7", "Eb9sus",
}

-- A bar to a line. Each note has its length in sixteenths, and "-" is a rest.
local MELODY = [[
  C5:3 Eb5:3 F5:4 -:2 Eb5:2 F5:2
  Ab5:3 G5:3 Eb5:2 C5:6 -:2
  C5:3 Eb5:3 F5:4 -:2 Eb5:2 F5:2
  Ab5:3 F5:3 Eb5:2 F5:6 -:2
  C5:3 Eb5:3 G5:4 -:2 Eb5:2 G5:2
  Bb5:3 G5:3 Eb5:2 C5:6 -:2
  Db5:3 F5:3 Ab5:4 F5:2 Db5:2 C5:2
  Bb4:8 -:4 Ab4:2 Bb4:2
  C5:3 Eb5:3 F5:4 -:2 Eb5:2 F5:2
  Ab5:3 Bb5:3 C6:2 G5:6 -:2
  C5:3 Eb5:3 F5:4 -:2 Eb5:2 F5:2
  Ab5:3 Bb5:3 C6:2 Eb6:4 C6:4
  Db6:3 C6:3 Bb5:4 -:2 F5:2 Ab5:2
  C6:3 Bb5:3 Ab5:2 F5:6 -:2
  G5:3 Bb5:3 C6:4 Bb5:2 G5:2 Eb5:2
  F5:6 Eb5:6 -:4
]]

---@param bar integer
---@param step number
---@return number seconds
local function time_of(bar, step)
  return bar * BAR + step * STEP + (step % 2 == 1 and SWING or 0)
end

---@param bar integer
---@return { root: integer, notes: integer[], arp: integer[] }
local function chord_of(bar)
  return CHORDS[PROGRESSION[bar % BARS + 1]]
end

---How far the filters are open, from 0 to 1: a swell in each half, the second the larger.
---@param seconds number
---@return number
local function openness(seconds)
  local turn = 2 * math.pi * (seconds / (BARS * BAR))
  return 0.47 - 0.3 * math.sin(2 * turn + 0.6) - 0.22 * math.sin(turn)
end

---Calls `play` for each digit in a bar's pattern, which has a character for each sixteenth.
---@param bar integer
---@param pattern string
---@param play fun(seconds: number, digit: number, step: integer)
local function each_hit(bar, pattern, play)
  for at, digit in pattern:gmatch("()(%d)") do
    play(time_of(bar, at - 1), digit + 0, at - 1)
  end
end

---@param tape Tape
---@param bar integer
local function add_groove(tape, bar)
  each_hit(bar, bar % 4 == 3 and "....9.......9..4" or "....9.......9...", function(at, force)
    tape:add(at, 0.3, instruments.clap(), 0.055 * force)
  end)
  each_hit(bar, "..9...8...9...8.", function(at, force)
    tape:add(at, 0.14, instruments.cymbal(bar < 8 and 0.055 or 0.08), 0.045 * force, 0.15)
  end)
  each_hit(bar, bar < 4 and "...4...5...4.3.6" or "34.634.734.635.8", function(at, force)
    tape:add(at, 0.07, instruments.cymbal(0.014), 0.032 * force, -0.4)
  end)
  each_hit(bar, bar % 2 == 0 and "...7..5....6...." or "...7......6..5..", function(at, force, step)
    local pitch = dsp.pitch(step < 8 and "F4" or "C4")
    tape:add(at, 0.15, instruments.tom(pitch, 0.025), 0.02 * force, step < 8 and 0.6 or -0.6)
  end)
end

---@param tape Tape
local function add_fills(tape)
  local toms = dsp.pitches("C4 Ab3 F3 Eb3 C3")
  for i, step in ipairs({ 10, 11, 13, 14, 15 }) do
    tape:add(time_of(7, step), 0.3, instruments.tom(toms[i], 0.07), 0.3, 0.9 - 0.3 * i)
  end
  each_hit(11, ".............456", function(at, force) tape:add(at, 0.2, instruments.snare(53), 0.04 * force) end)
  for step = 0, 15.5, 0.5 do
    if step % 1 == 0 or step > 12 then
      tape:add(15 * BAR + step * STEP, 0.2, instruments.snare(53 + step * 0.75), 0.07 + 0.014 * step)
    end
  end
  for bars, bar in ipairs({ 7, 14 }) do -- A rise of one bar into the second half, and of two into the first.
    for pan = -0.8, 0.8, 1.6 do
      local seconds = bars * BAR
      local rise = instruments.sweep(500, 9000, seconds, function(t) return (t / seconds) ^ 2 end)
      tape:add(bar * BAR, seconds, rise, 0.14, pan)
      tape:add((bar + bars) * BAR, 3, instruments.cymbal(0.55), 0.15, pan)
    end
  end
end

---@return Tape
local function drums()
  local tape = Tape.new(BARS * BAR)
  for bar = 0, BARS - 1 do
    add_groove(tape, bar)
  end
  add_fills(tape)
  tape:reverb(0.9, 0.16)
  tape:pump(BEAT, 0.25)
  for beat = 0, 4 * BARS - 1 do
    tape:add(beat * BEAT, 0.4, instruments.kick(), 0.8)
  end
  tape:process(function(left, right) return dsp.drive(left), dsp.drive(right) end)
  tape:highpass(24)
  return tape
end

-- Each note is a sixteenth, the semitones above the root, and a length. They keep out of the kick's way.
local BASS_LINES = {
  { { 2, 0, 1.6 }, { 6, 0, 0.8 }, { 7, 12, 0.6 }, { 10, 0, 1.6 }, { 13, 0, 0.6 }, { 14, 7, 1.4 } },
  { { 2, 0, 0.8 }, { 3, 0, 0.7 }, { 6, 0, 1.6 }, { 9, 12, 0.6 }, { 10, 0, 1.6 }, { 14, 12, 0.8 }, { 15, 7, 0.7 } },
}

---@return Tape
local function bass()
  local tape = Tape.new(BARS * BAR)
  for bar = 0, BARS - 1 do
    for _, note in ipairs(BASS_LINES[bar % 2 + 1]) do
      local at, length = time_of(bar, note[1]), note[3] * STEP
      local signal = instruments.bass(chord_of(bar).root + note[2], length, 500 + 1500 * openness(at))
      tape:add(at, length + 0.07, signal, note[2] == 0 and 1 or 0.8)
    end
  end
  tape:highpass(30)
  tape:pump(BEAT, 0.6)
  return tape
end

---@return Tape
local function chords()
  local stabs, pads = Tape.new(BARS * BAR), Tape.new(BARS * BAR)
  for bar = 0, BARS - 1 do
    local function cutoff(t) return 600 * 5 ^ openness(bar * BAR + t) end
    for _, pitch in ipairs(chord_of(bar).notes) do
      for pan = -0.8, 0.8, 1.6 do
        each_hit(bar, bar % 2 == 0 and "2..1..3...1..2.." or "..2..1..1.3...1.", function(at, steps)
          local length = 0.6 * steps * STEP
          stabs:add(at, length + 0.25, instruments.stab(pitch, length, 1200 * 5 ^ openness(at)), 1, pan)
        end)
        pads:add(bar * BAR, BAR + 0.3, instruments.pad(pitch + (pan > 0 and 0.03 or 0), BAR, cutoff), 0.5, pan)
      end
    end
  end
  stabs:delay(3 * STEP, 0.4, 0.25)
  pads:pump(BEAT, 0.8)
  stabs:mix(pads)
  stabs:highpass(170)
  stabs:reverb(2, 0.25)
  stabs:pump(BEAT, 0.5)
  return stabs
end

---@return Tape
local function arp()
  local tape = Tape.new(BARS * BAR)
  for bar = 0, BARS - 1 do
    each_hit(bar, bar % 2 == 0 and "1352413524135243" or "1352413524354321", function(at, index, step)
      local accent = step % 3 == 0 and 1 or 0.65
      local pitch = chord_of(bar).arp[index] + (bar >= 8 and step % 6 == 3 and 12 or 0)
      local signal = instruments.pluck(pitch, 1500 * accent * 6 ^ openness(at), 0.045 + 0.04 * openness(at))
      tape:add(at, 0.4, signal, accent, 0.6 * math.sin(math.pi * at / BAR * 3))
    end)
  end
  tape:highpass(280)
  tape:delay(3 * STEP, 0.55, 0.4)
  tape:reverb(1.6, 0.18)
  tape:pump(BEAT, 0.6)
  return tape
end

---@return Tape
local function lead()
  local tape, step, before = Tape.new(BARS * BAR), 0, nil
  for name, steps in MELODY:gmatch("(%S+):(%d+)") do
    local pitch, length = name ~= "-" and dsp.pitch(name) or nil, (steps - 0.5) * STEP
    if pitch then
      for side = -1, 1 do
        local signal = instruments.lead(pitch + 0.09 * side, (before or pitch) + 0.09 * side, length)
        tape:add(time_of(0, step), length + 0.2, signal, side == 0 and 1 or 0.55, 0.7 * side)
      end
    end
    step, before = step + steps, pitch
  end
  assert(step == 16 * BARS, "the melody does not fill its bars")
  tape:highpass(220)
  tape:delay(3 * STEP, 0.5, 0.3)
  tape:reverb(2.4, 0.22)
  tape:pump(BEAT, 0.45)
  return tape
end

---@class Part
---@field name string
---@field render fun(): Tape
---@field level number In decibels below full scale: a stem's RMS, or an effect's peak.
---@field channels integer?

---@type Part[]
return {
  { name = "drums", render = drums, level = -20 },
  { name = "bass", render = bass, level = -23, channels = 1 },
  { name = "chords", render = chords, level = -26.5 },
  { name = "arp", render = arp, level = -30 },
  { name = "lead", render = lead, level = -26.5 },
}
