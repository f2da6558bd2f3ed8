-- Signal building blocks: buffers, noise, wavetables, filters and meters.

---@alias Buffer number[] Mono samples at `dsp.RATE`, with full scale at 1.
---@alias Spectrum fun(harmonic: integer): number The amplitude of each harmonic.

local dsp = {}

local RATE = 44100
local TABLE_SIZE = 2048
local HIGHEST_PARTIAL_HZ = 11000
local MOST_HARMONICS = 48

dsp.RATE = RATE
dsp.TABLE_SIZE = TABLE_SIZE

---@param seconds number
---@return integer samples
function dsp.samples(seconds)
  return math.floor(seconds * RATE + 0.5)
end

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

---The per-sample factor of a decay that falls to 1/e in `seconds`. Nil means no decay.
---@param seconds number?
---@return number
function dsp.decay(seconds)
  return seconds and math.exp(-1 / (seconds * RATE)) or 1.0
end

---@param length integer
---@return Buffer
function dsp.silence(length)
  local buffer = {}
  for i = 1, length do
    buffer[i] = 0.0
  end
  return buffer
end

---A seeded white noise source, so that builds do not depend on `math.random`.
---@param seed integer
---@return fun(): number next Returns values from -1 to 1.
function dsp.noise(seed)
  local state = (seed * 0x9E3779B1 & 0xFFFFFFFF) | 1
  return function()
    state = state ~ (state << 13 & 0xFFFFFFFF)
    state = state ~ (state >> 17)
    state = state ~ (state << 5 & 0xFFFFFFFF)
    return state / 0x80000000 - 1
  end
end

local wavetables = {}

---One cycle of `spectrum` at unit power, without the partials that would alias at `hertz`.
---@param spectrum Spectrum
---@param hertz number The highest frequency the table will be played at.
---@return number[] cycle `TABLE_SIZE` samples, then the first again for interpolation.
function dsp.wavetable(spectrum, hertz)
  local harmonics = math.max(1, math.min(MOST_HARMONICS, math.floor(HIGHEST_PARTIAL_HZ / hertz)))
  wavetables[spectrum] = wavetables[spectrum] or {}
  local cycle = wavetables[spectrum][harmonics]
  if not cycle then
    cycle = dsp.silence(TABLE_SIZE + 1)
    for harmonic = 1, harmonics do
      local amplitude, step = spectrum(harmonic), 2 * math.pi * harmonic / TABLE_SIZE
      for i = 0, TABLE_SIZE do
        cycle[i + 1] = cycle[i + 1] + amplitude * math.sin(step * i)
      end
    end
    dsp.scale(cycle, math.sqrt(0.5) / dsp.rms(cycle, 1, TABLE_SIZE))
    wavetables[spectrum][harmonics] = cycle
  end
  return cycle
end

---Adds `source` into `target`, which grows as needed.
---@param target Buffer
---@param source Buffer
---@param offset integer Samples of `target` to skip.
---@param gain number
function dsp.add(target, source, offset, gain)
  for i = #target + 1, offset + #source do
    target[i] = 0.0
  end
  for i = 1, #source do
    target[offset + i] = target[offset + i] + source[i] * gain
  end
end

---@param buffer Buffer
---@param gain number
function dsp.scale(buffer, gain)
  for i = 1, #buffer do
    buffer[i] = buffer[i] * gain
  end
end

---Ramps the start up from zero and the end down to zero.
---@param buffer Buffer
---@param rise number Seconds.
---@param fall number Seconds.
function dsp.fade(buffer, rise, fall)
  local length = #buffer
  local head, tail = math.min(length, dsp.samples(rise)), math.min(length, dsp.samples(fall))
  for i = 0, head - 1 do
    buffer[i + 1] = buffer[i + 1] * (0.5 - 0.5 * math.cos(math.pi * i / head))
  end
  for i = 0, tail - 1 do
    buffer[length - i] = buffer[length - i] * (0.5 - 0.5 * math.cos(math.pi * i / tail))
  end
end

---A one-pole low-pass filter, in place.
---@param buffer Buffer
---@param hertz number
function dsp.lowpass(buffer, hertz)
  local amount, low = 1 - math.exp(-2 * math.pi * hertz / RATE), 0.0
  for i = 1, #buffer do
    low = low + amount * (buffer[i] - low)
    buffer[i] = low
  end
end

---A one-pole high-pass filter, in place.
---@param buffer Buffer
---@param hertz number
function dsp.highpass(buffer, hertz)
  local amount, low = 1 - math.exp(-2 * math.pi * hertz / RATE), 0.0
  for i = 1, #buffer do
    low = low + amount * (buffer[i] - low)
    buffer[i] = buffer[i] - low
  end
end

---@param buffer Buffer
---@return number
function dsp.peak(buffer)
  local peak = 0.0
  for i = 1, #buffer do
    local sample = buffer[i]
    if sample > peak then
      peak = sample
    elseif -sample > peak then
      peak = -sample
    end
  end
  return peak
end

---The root mean square of a window. Samples past the end count as silence.
---@param buffer Buffer
---@param first integer
---@param count integer
---@return number
function dsp.rms(buffer, first, count)
  local sum = 0.0
  for i = first, math.min(#buffer, first + count - 1) do
    sum = sum + buffer[i] * buffer[i]
  end
  return math.sqrt(sum / count)
end

---The RMS of the loudest window, which compares sparse and dense sounds fairly.
---@param buffer Buffer
---@param seconds number The length of the window.
---@return number
function dsp.loudness(buffer, seconds)
  local window, loudest = dsp.samples(seconds), 0.0
  for first = 1, #buffer, window // 2 do
    loudest = math.max(loudest, dsp.rms(buffer, first, window))
  end
  return loudest
end

return dsp
