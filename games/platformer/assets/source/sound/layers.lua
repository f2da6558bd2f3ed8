-- Renders one-shot sounds, both effects and drums, from swept tones and filtered noise.

local dsp = require("dsp")
local notation = require("notation")
local waves = require("waves")

local layers = {}

---@class Layer
---@field wave string A name from waves.lua, or "noise" for band-passed noise.
---@field from number The starting frequency, or the centre of the noise band, in hertz.
---@field to number? The final frequency.
---@field time number Length in seconds.
---@field glide number? Seconds taken to reach `to`. Defaults to `time`.
---@field at number? Start in seconds.
---@field gain number?
---@field attack number? Seconds.
---@field decay number? The time constant of the fall in volume, in seconds.
---@field wobble number[]? Vibrato as { hertz, semitones }.
---@field q number? The resonance of the noise band.
---@field hold integer? Samples to hold each noise value for. More is grittier.

---@param layer Layer
---@param seconds number
---@return number hertz
local function frequency(layer, seconds)
  local progress = math.min(1, seconds / (layer.glide or layer.time))
  local hertz = layer.from * ((layer.to or layer.from) / layer.from) ^ progress
  if layer.wobble then
    hertz = hertz * 2 ^ (layer.wobble[2] / 12 * math.sin(2 * math.pi * layer.wobble[1] * seconds))
  end
  return hertz
end

---@param layer Layer
---@return Buffer
local function tone(layer)
  local spectrum = assert(waves[layer.wave], "unknown wave: " .. layer.wave)
  local cycle = dsp.wavetable(spectrum, math.max(layer.from, layer.to or 0))
  local buffer, phase = {}, 0.0
  for i = 1, dsp.samples(layer.time) do
    local at = math.floor(phase) + 1
    buffer[i] = cycle[at] + (cycle[at + 1] - cycle[at]) * (phase % 1)
    phase = (phase + frequency(layer, i / dsp.RATE) * dsp.TABLE_SIZE / dsp.RATE) % dsp.TABLE_SIZE
  end
  return buffer
end

---White noise through a state-variable band-pass filter, levelled whatever its bandwidth.
---@param layer Layer
---@param seed integer
---@return Buffer
local function noise(layer, seed)
  local random, damping = dsp.noise(seed), 1 / (layer.q or 1)
  local buffer, input, band_state, low_state = {}, 0.0, 0.0, 0.0
  for i = 1, dsp.samples(layer.time) do
    if (i - 1) % (layer.hold or 1) == 0 then
      input = random()
    end
    local g = math.tan(math.pi * frequency(layer, i / dsp.RATE) / dsp.RATE)
    local band = (band_state + g * (input - low_state)) / (1 + g * (g + damping))
    band_state, low_state = 2 * band - band_state, low_state + 2 * g * band
    buffer[i] = band
  end
  dsp.scale(buffer, 0.5 / dsp.rms(buffer, 1, #buffer))
  return buffer
end

---Repeats a layer on each of a run of notes.
---@param notes string Such as "C5 E5 G5".
---@param gap number Seconds between notes.
---@param template table A `Layer` without `from`.
---@return Layer[]
function layers.run(notes, gap, template)
  local run = {}
  for name in notes:gmatch("%S+") do
    local layer = { from = dsp.hertz(notation.pitch(name)), at = (template.at or 0) + #run * gap }
    run[#run + 1] = setmetatable(layer, { __index = template })
  end
  return run
end

---@param list (Layer|Layer[])[] Layers, or runs of them.
---@return Buffer
function layers.render(list)
  local mix = {}
  for index, layer in ipairs(list) do
    local buffer
    if layer.wave then
      buffer = layer.wave == "noise" and noise(layer, index) or tone(layer)
      local level, decay = 1.0, dsp.decay(layer.decay)
      for i = 1, #buffer do
        buffer[i], level = buffer[i] * level, level * decay
      end
      dsp.fade(buffer, layer.attack or 0.002, layer.time * 0.35)
    else
      buffer = layers.render(layer)
    end
    dsp.add(mix, buffer, dsp.samples(layer.at or 0), layer.gain or 1)
  end
  return mix
end

return layers
