-- Each function makes the signal of one note.

local dsp = require("dsp")

local exp, sin, pi = math.exp, math.sin, math.pi
local noise = dsp.noise(1)

local instruments = {}

---It settles on F, the key's own note.
---@return Signal
function instruments.kick()
  local body, click, rest = dsp.sine(), dsp.filter(0.8), dsp.hertz(dsp.pitch("F1"))
  return function(t)
    local tone = body(rest + 105 * exp(-t / 0.038) + 420 * exp(-t / 0.005)) * dsp.gate(t, 0.0004, 0.045, 0.065)
    return dsp.drive(1.7 * tone + 0.7 * select(2, click(noise(), 3200)) * exp(-t / 0.005))
  end
end

---Three hands a little apart, and then the room.
---@return Signal
function instruments.clap()
  local body, air = dsp.filter(1.6), dsp.filter(0.7)
  return function(t)
    local level = t < 0.02 and exp(-(t % 0.01) / 0.003) or exp(-(t - 0.02) / 0.045)
    return dsp.drive(level * (3 * select(2, body(noise(), 1250)) + 0.6 * select(2, air(noise(), 4500))))
  end
end

---@param decay number
---@return Signal
function instruments.cymbal(decay)
  local cut, shine = dsp.filter(0.9), dsp.filter(0.7)
  local a, b, c, d = dsp.pulse(0.5), dsp.pulse(0.47), dsp.pulse(0.52), dsp.pulse(0.45)
  return function(t)
    local metal = a(417) * b(1103) + c(631) * d(1571)
    return shine(select(3, cut(0.35 * metal + 0.7 * noise(), 6800)), 13000) * dsp.gate(t, 0.0007, 0, decay)
  end
end

---@param pitch number
---@return Signal
function instruments.snare(pitch)
  local skin, wires, hertz = dsp.sine(), dsp.filter(0.6), dsp.hertz(pitch)
  return function(t)
    return 0.6 * skin(hertz * (1 + exp(-t / 0.008))) * exp(-t / 0.035)
      + select(2, wires(noise(), 3500)) * exp(-t / 0.05)
  end
end

---@param pitch number
---@param decay number
---@return Signal
function instruments.tom(pitch, decay)
  local skin, ring, hertz = dsp.sine(), dsp.sine(), dsp.hertz(pitch)
  return function(t)
    return (skin(hertz * (1 + 0.6 * exp(-t / 0.015))) + 0.5 * ring(hertz * 2.7) * exp(-t / 0.008)) * exp(-t / decay)
  end
end

---Noise through a band that moves from one frequency to another.
---@param from number
---@param to number
---@param seconds number
---@param level Signal
---@return Signal
function instruments.sweep(from, to, seconds, level)
  local band = dsp.filter(2)
  return function(t) return select(2, band(noise(), from * (to / from) ^ math.min(t / seconds, 1))) * level(t) end
end

---@param pitch number
---@param length number
---@param cutoff number Where its filter starts, in hertz.
---@return Signal
function instruments.bass(pitch, length, cutoff)
  local saw, square, sub, filter, hertz = dsp.saw(0), dsp.pulse(0.35), dsp.sine(), dsp.filter(2.2), dsp.hertz(pitch)
  return function(t)
    local growl = filter(0.5 * square(hertz) - saw(hertz), 2 * hertz + cutoff * exp(-t / 0.08))
    return (0.7 * sub(hertz) + 0.55 * dsp.drive(1.6 * growl)) * dsp.gate(t, 0.003, length, 0.012)
  end
end

---Two saws out of tune with each other, behind a filter that snaps shut.
---@param pitch number
---@param length number
---@param cutoff number
---@return Signal
function instruments.stab(pitch, length, cutoff)
  local a, b, filter, hertz = dsp.saw(noise() % 1), dsp.saw(noise() % 1), dsp.filter(1.4), dsp.hertz(pitch)
  return function(t)
    local tone = filter(a(hertz * 0.997) + b(hertz * 1.003), 450 + cutoff * exp(-t / 0.11))
    return tone * dsp.gate(t, 0.002, length, 0.045)
  end
end

---@param pitch number
---@param length number
---@param cutoff Signal
---@return Signal
function instruments.pad(pitch, length, cutoff)
  local a, b, filter, hertz = dsp.saw(noise() % 1), dsp.saw(noise() % 1), dsp.filter(0.9), dsp.hertz(pitch)
  return function(t) return filter(a(hertz * 0.996) + b(hertz * 1.004), cutoff(t)) * dsp.gate(t, 0.06, length, 0.06) end
end

---@param pitch number
---@param cutoff number
---@param decay number
---@return Signal
function instruments.pluck(pitch, cutoff, decay)
  local pulse, filter, hertz = dsp.pulse(0.3), dsp.filter(2.6), dsp.hertz(pitch)
  return function(t) return filter(pulse(hertz), hertz + cutoff * exp(-t / 0.06)) * dsp.gate(t, 0.001, 0, decay) end
end

---@param pitch number
---@param decay number
---@return Signal
function instruments.bell(pitch, decay)
  local turn = 2 * pi * dsp.hertz(pitch)
  return function(t)
    return sin(turn * t + 1.8 * exp(-t / 0.07) * sin(2 * turn * t)) * dsp.gate(t, 0.001, 0, decay)
  end
end

---It slides in from the note before, and gains vibrato as it is held.
---@param pitch number
---@param before number
---@param length number
---@return Signal
function instruments.lead(pitch, before, length)
  local saw, square, filter = dsp.saw(noise() % 1), dsp.pulse(0.5), dsp.filter(1.3)
  return function(t)
    local vibrato = 0.16 * math.min(math.max(t - 0.18, 0) / 0.3, 1) * sin(2 * pi * 5.5 * t)
    local hertz = dsp.hertz(pitch + (before - pitch) * exp(-t / 0.012) + vibrato)
    local tone = filter(saw(hertz) + 0.35 * square(hertz / 2), 2600 + 4200 * exp(-t / 0.14))
    return tone * (0.7 + 0.3 * exp(-t / 0.1)) * dsp.gate(t, 0.005, length, 0.035)
  end
end

return instruments
