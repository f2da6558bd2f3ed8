-- Oscillators, filters and meters.

---@alias Signal fun(seconds: number): number Gives a note's samples in turn, from its start.

local dsp = {}

local RATE = 44100
local sin, exp, tan, pi = math.sin, math.exp, math.tan, math.pi

dsp.RATE = RATE

---@param decibels number
---@return number gain
function dsp.gain(decibels)
  return 10 ^ (decibels / 20)
end

---@param pitch number A MIDI note number.
---@return number hertz
function dsp.hertz(pitch)
  return 440 * 2 ^ ((pitch - 69) / 12)
end

local LETTERS = { C = 0, D = 2, E = 4, F = 5, G = 7, A = 9, B = 11 }

---@param name string Such as "Ab3".
---@return integer pitch
function dsp.pitch(name)
  local letter, flat, octave = name:match("^(%u)(b?)(%d)$")
  return 12 * (octave + 1) + LETTERS[letter] - #flat
end

---@param names string Notes with spaces between.
---@return integer[] pitches
function dsp.pitches(names)
  local pitches = {}
  for name in names:gmatch("%S+") do
    pitches[#pitches + 1] = dsp.pitch(name)
  end
  return pitches
end

---Seeded, so that every build gives the same files.
---@param seed integer
---@return fun(): number next From -1 to 1.
function dsp.noise(seed)
  local state = (seed * 0x9E3779B1 & 0xFFFFFFFF) | 1
  return function()
    state = state ~ (state << 13 & 0xFFFFFFFF)
    state = state ~ (state >> 17)
    state = state ~ (state << 5 & 0xFFFFFFFF)
    return state / 0x80000000 - 1
  end
end

---@return fun(hertz: number): number next
function dsp.sine()
  local phase = 0
  return function(hertz)
    phase = phase + hertz / RATE
    return sin(2 * pi * phase)
  end
end

---A sawtooth whose edge is rounded over two samples, which keeps it from aliasing.
---@param phase number From 0 to 1.
---@return fun(hertz: number): number next
function dsp.saw(phase)
  return function(hertz)
    local step = hertz / RATE
    phase = (phase + step) % 1
    local sample = 2 * phase - 1
    if phase < step then
      return sample + (1 - phase / step) ^ 2
    elseif phase > 1 - step then
      return sample - (1 - (1 - phase) / step) ^ 2
    end
    return sample
  end
end

---@param width number The share of each cycle that is high.
---@return fun(hertz: number): number next
function dsp.pulse(width)
  local rise, fall = dsp.saw(0), dsp.saw(width)
  return function(hertz) return rise(hertz) - fall(hertz) end
end

---A state-variable filter, which stays stable while its cutoff moves.
---@param resonance number Its Q: 0.7 is flat.
---@return fun(sample: number, hertz: number): low: number, band: number, high: number
function dsp.filter(resonance)
  local damping, first, second = 1 / resonance, 0, 0
  return function(sample, hertz)
    local g = tan(pi * (hertz < 18000 and hertz or 18000) / RATE)
    local band = (first + g * (sample - second)) / (1 + g * (g + damping))
    local low = second + g * band
    first, second = 2 * band - first, 2 * low - second
    return low, band * damping, sample - damping * band - low
  end
end

---@param sample number
---@return number saturated Within 1 of zero.
function dsp.drive(sample)
  return 1 - 2 / (exp(2 * sample) + 1)
end

---An envelope that rises, holds until `length`, and dies away.
---@param seconds number
---@param attack number
---@param length number
---@param release number The time in which it falls to 1/e.
---@return number gain
function dsp.gate(seconds, attack, length, release)
  return math.min(seconds / attack, 1) * (seconds > length and exp((length - seconds) / release) or 1)
end

return dsp
