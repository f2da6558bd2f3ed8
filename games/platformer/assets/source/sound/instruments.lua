-- The pitched voices. Each note starts on one wavetable and mellows into another.

local dsp = require("dsp")
local waves = require("waves")

local instruments = {}

---@class Instrument
---@field strike Spectrum The timbre at the start of a note.
---@field body Spectrum The timbre it settles into.
---@field mellow number The time constant of that change, in seconds.
---@field attack number Seconds.
---@field decay number The time constant of the fall to `sustain`, in seconds.
---@field sustain number
---@field release number Seconds.
---@field vibrato number? Depth in cents, reached a moment into the note.
---@field chorus number? The detuning of a second, quieter oscillator, in cents.

---@type table<string, Instrument>
local PATCHES = {
  lead = {
    strike = waves.pulse, body = waves.flute, mellow = 0.7, vibrato = 16,
    attack = 0.006, decay = 0.2, sustain = 0.65, release = 0.07,
  },
  square = {
    strike = waves.square, body = waves.triangle, mellow = 0.45, vibrato = 14,
    attack = 0.005, decay = 0.16, sustain = 0.6, release = 0.05,
  },
  flute = {
    strike = waves.round, body = waves.flute, mellow = 0.06, vibrato = 18,
    attack = 0.03, decay = 0.5, sustain = 0.75, release = 0.12,
  },
  brass = {
    strike = waves.saw, body = waves.pulse, mellow = 0.2, vibrato = 18, chorus = 8,
    attack = 0.012, decay = 0.2, sustain = 0.7, release = 0.07,
  },
  organ = {
    strike = waves.saw, body = waves.organ, mellow = 0.04, chorus = 6,
    attack = 0.025, decay = 0.3, sustain = 0.85, release = 0.16,
  },
  pad = {
    strike = waves.triangle, body = waves.round, mellow = 0.5, chorus = 9,
    attack = 0.18, decay = 1, sustain = 0.8, release = 0.35,
  },
  pluck = {
    strike = waves.thin, body = waves.triangle, mellow = 0.1,
    attack = 0.003, decay = 0.16, sustain = 0, release = 0.08,
  },
  harp = {
    strike = waves.pulse, body = waves.triangle, mellow = 0.08,
    attack = 0.003, decay = 0.35, sustain = 0, release = 0.35,
  },
  marimba = {
    strike = waves.wood, body = waves.sine, mellow = 0.045,
    attack = 0.002, decay = 0.17, sustain = 0, release = 0.2,
  },
  bell = {
    strike = waves.glass, body = waves.sine, mellow = 0.35, chorus = 4,
    attack = 0.002, decay = 0.6, sustain = 0, release = 0.5,
  },
  bass = {
    strike = waves.round, body = waves.triangle, mellow = 0.3,
    attack = 0.005, decay = 0.25, sustain = 0.65, release = 0.04,
  },
  growl = {
    strike = waves.saw, body = waves.round, mellow = 0.12,
    attack = 0.004, decay = 0.12, sustain = 0.6, release = 0.03,
  },
}

local VIBRATO_HZ = 5.4
local VIBRATO_ONSET_SECONDS = 0.4
local CHORUS_GAIN = 0.35

---@param patch Instrument
---@param hertz number
---@param length integer Samples.
---@return Buffer
local function oscillate(patch, hertz, length)
  local strike, body = dsp.wavetable(patch.strike, hertz), dsp.wavetable(patch.body, hertz)
  local size, sustain, sin = dsp.TABLE_SIZE, patch.sustain, math.sin
  local step, phase = hertz * size / dsp.RATE, 0.0
  local brightness, mellow = 1.0, dsp.decay(patch.mellow)
  local excess, decay = 1 - sustain, dsp.decay(patch.decay)
  local depth, wobble = 2 ^ ((patch.vibrato or 0) / 1200) - 1, 2 * math.pi * VIBRATO_HZ / dsp.RATE
  local onset = dsp.samples(VIBRATO_ONSET_SECONDS)
  local note = {}
  for i = 1, length do
    local fraction = phase % 1
    local at = phase - fraction + 1
    local bright = strike[at] + (strike[at + 1] - strike[at]) * fraction
    local dark = body[at] + (body[at + 1] - body[at]) * fraction
    note[i] = (dark + (bright - dark) * brightness) * (sustain + excess)
    brightness, excess = brightness * mellow, excess * decay
    local swell = i < onset and (i / onset) ^ 2 or 1
    phase = (phase + step * (1 + depth * swell * sin(wobble * i))) % size
  end
  return note
end

---@param name string
---@param pitch integer A MIDI note number.
---@param seconds number How long the note is held. Its release comes on top.
---@return Buffer
function instruments.play(name, pitch, seconds)
  local patch = assert(PATCHES[name], "unknown instrument: " .. name)
  local length = dsp.samples(seconds + patch.release)
  local note = oscillate(patch, dsp.hertz(pitch), length)
  if patch.chorus then
    dsp.add(note, oscillate(patch, dsp.hertz(pitch + patch.chorus / 100), length), 0, CHORUS_GAIN)
  end
  dsp.fade(note, patch.attack, patch.release)
  return note
end

return instruments
