-- The effects. Their notes are of the F minor pentatonic scale, which suits every chord of the track.

local Tape = require("tape")
local dsp = require("dsp")
local instruments = require("instruments")

local exp = math.exp

---A pulse that drops on to its note.
---@param name string
---@param drop number In semitones.
---@param fall number The time that the drop takes.
---@param decay number
---@return Signal
local function zap(name, drop, fall, decay)
  local pulse, filter, pitch = dsp.pulse(0.4), dsp.filter(1.2), dsp.pitch(name)
  return function(t)
    local hertz = dsp.hertz(pitch + drop * exp(-t / fall))
    return filter(pulse(hertz), hertz * (2 + 5 * exp(-t / decay))) * dsp.gate(t, 0.001, 0, decay)
  end
end

---@param from number
---@param to number
---@param decay number
---@return Signal
local function blast(from, to, decay)
  return instruments.sweep(from, to, 3 * decay, function(t) return dsp.gate(t, 0.001, 0, decay) end)
end

---Bells one after another, from left to right.
---@param tape Tape
---@param names string
---@param gap number
---@param decay number
local function add_run(tape, names, gap, decay)
  local pitches = dsp.pitches(names)
  for i, pitch in ipairs(pitches) do
    tape:add((i - 1) * gap, 6 * decay, instruments.bell(pitch, decay), 1, (2 * i - 1) / #pitches * 0.6 - 0.6)
  end
end

---@type Part[]
local effects = {}

---@param name string
---@param seconds number
---@param level number
---@param compose fun(tape: Tape)
local function effect(name, seconds, level, compose)
  local function render()
    local tape, result = Tape.new(seconds + 3), Tape.new(seconds) -- The room spares the start from the echoes.
    compose(tape)
    tape:highpass(30)
    for i = 1, result.frames do
      local fade = math.min(4 * (1 - i / result.frames), 1)
      result.left[i], result.right[i] = tape.left[i] * fade, tape.right[i] * fade
    end
    return result
  end
  effects[#effects + 1] = { name = name, render = render, level = level }
end

effect("shot", 0.14, -17, function(tape) tape:add(0, 0.14, zap("C5", 14, 0.012, 0.028), 1) end)

effect("beat_shot", 0.45, -10, function(tape)
  tape:add(0, 0.4, zap("F4", 24, 0.012, 0.07), 0.8)
  tape:add(0, 0.4, instruments.bell(dsp.pitch("F5"), 0.08), 0.6, -0.5)
  tape:add(0, 0.4, instruments.bell(dsp.pitch("C6"), 0.08), 0.5, 0.5)
  tape:add(0, 0.1, blast(7000, 2500, 0.015), 1)
  tape:reverb(0.6, 0.2)
end)

effect("hit", 0.12, -14, function(tape)
  tape:add(0, 0.12, instruments.tom(dsp.pitch("Ab4"), 0.022), 0.7)
  tape:add(0, 0.1, blast(4500, 1500, 0.014), 1.6)
end)

effect("burst", 0.7, -9, function(tape)
  tape:add(0, 0.5, instruments.tom(dsp.pitch("F2"), 0.08), 0.6)
  tape:add(0, 0.7, blast(5000, 350, 0.11), 1.5, -0.7)
  tape:add(0, 0.7, blast(4200, 300, 0.11), 1.5, 0.7)
  for i, pitch in ipairs(dsp.pitches("F6 C6 Ab5")) do
    tape:add(0.03 * i, 0.3, instruments.bell(pitch, 0.05), 0.16, i - 2)
  end
  tape:reverb(0.7, 0.2)
end)

effect("hurt", 0.6, -8, function(tape)
  tape:add(0, 0.6, zap("F2", 24, 0.09, 0.16), 1, -0.4)
  tape:add(0, 0.6, zap("Bb2", 20, 0.09, 0.14), 0.8, 0.4)
  tape:add(0, 0.4, blast(2500, 400, 0.07), 2.5)
  tape:process(function(left, right) return dsp.drive(1.5 * left), dsp.drive(1.5 * right) end)
end)

effect("spawn", 0.45, -19, function(tape)
  tape:add(0, 0.4, zap("C5", -19, 0.045, 0.09), 0.6)
  tape:add(0, 0.4, instruments.sweep(500, 5000, 0.2, function(t) return dsp.gate(t, 0.12, 0.12, 0.04) end), 0.7)
  tape:reverb(0.6, 0.3)
end)

effect("wave", 1.8, -9, function(tape)
  for i, names in ipairs({ "C4 F4 Bb4", "Eb4 Ab4 C5", "F3 F4 Ab4 C5 F5" }) do
    for _, pitch in ipairs(dsp.pitches(names)) do
      for pan = -0.8, 0.8, 1.6 do
        tape:add((i - 1) * 0.25, 0.8, instruments.stab(pitch, i == 3 and 0.4 or 0.1, 2500 * i), 1, pan)
      end
    end
  end
  tape:add(0.5, 1.3, instruments.cymbal(0.3), 1.5)
  tape:delay(0.375, 0.3, 0.3)
  tape:reverb(1.2, 0.3)
end)

effect("level", 1.1, -11, function(tape)
  add_run(tape, "F5 Ab5 C6 Eb6 F6", 0.0625, 0.11)
  tape:delay(0.1875, 0.35, 0.3)
  tape:reverb(0.9, 0.2)
end)

effect("over", 2.8, -8, function(tape)
  add_run(tape, "F5 Eb5 C5 Ab4 F4", 0.25, 0.22)
  for _, pitch in ipairs(dsp.pitches("F2 C3 F3 Ab3")) do
    for pan = -0.7, 0.7, 1.4 do
      tape:add(0, 2.6, instruments.pad(pitch, 2.4, function(t) return 60 + 3500 * exp(-t / 0.5) end), 0.2, pan)
    end
  end
  tape:add(0, 1.5, instruments.tom(dsp.pitch("F1"), 0.3), 1.2)
  tape:reverb(1.6, 0.3)
end)

effect("select", 0.25, -15, function(tape) add_run(tape, "C6 F6", 0.045, 0.035) end)

return effects
