-- A loop of stereo sound. What runs off its end comes in at its start, echoes included, so it has no seam.

local dsp = require("dsp")

local RATE = dsp.RATE
local RUN_UP = 6 * RATE -- Longer than any echo lasts.
local END_FRAMES = 220 -- Over which each note is closed, so that it does not click.

---@class Tape
---@field frames integer
---@field left number[]
---@field right number[]
local Tape = {}
Tape.__index = Tape

---@param seconds number
---@return Tape
function Tape.new(seconds)
  local tape = setmetatable({ frames = math.floor(seconds * RATE + 0.5), left = {}, right = {} }, Tape)
  for i = 1, tape.frames do
    tape.left[i], tape.right[i] = 0.0, 0.0
  end
  return tape
end

---@param start number
---@param seconds number
---@param signal Signal
---@param gain number
---@param pan number? From -1, the left, to 1.
function Tape:add(start, seconds, signal, gain, pan)
  local left, right, frames = self.left, self.right, self.frames
  local first, count = math.floor(start * RATE + 0.5), math.floor(seconds * RATE)
  local to_left, to_right = gain * math.sqrt(1 - (pan or 0)), gain * math.sqrt(1 + (pan or 0))
  for i = 0, count - 1 do
    local sample, at = signal(i / RATE) * math.min((count - i) / END_FRAMES, 1), (first + i) % frames + 1
    left[at], right[at] = left[at] + sample * to_left, right[at] + sample * to_right
  end
end

---@param other Tape Of the same length.
function Tape:mix(other)
  for i = 1, self.frames do
    self.left[i], self.right[i] = self.left[i] + other.left[i], self.right[i] + other.right[i]
  end
end

---Passes it through an effect, which hears the end of the loop first.
---@param effect fun(left: number, right: number, seconds: number): number, number
function Tape:process(effect)
  local left, right = self.left, self.right
  for i = math.max(self.frames - RUN_UP, 1), self.frames do
    effect(left[i], right[i], (i - 1) / RATE)
  end
  for i = 1, self.frames do
    left[i], right[i] = effect(left[i], right[i], (i - 1) / RATE)
  end
end

---@param gain number
function Tape:scale(gain)
  for i = 1, self.frames do
    self.left[i], self.right[i] = self.left[i] * gain, self.right[i] * gain
  end
end

---@return number peak
---@return number rms
function Tape:levels()
  local peak, power = 0, 0
  for i = 1, self.frames do
    local left, right = self.left[i], self.right[i]
    peak, power = math.max(peak, left, -left, right, -right), power + left * left + right * right
  end
  return peak, math.sqrt(power / (2 * self.frames))
end

---@param hertz number
function Tape:highpass(hertz)
  local for_left, for_right = dsp.filter(0.7), dsp.filter(0.7)
  self:process(function(left, right)
    return select(3, for_left(left, hertz)), select(3, for_right(right, hertz))
  end)
end

---Ducks it under a kick on every beat.
---@param beat number In seconds.
---@param depth number From 0 to 1.
function Tape:pump(beat, depth)
  self:process(function(left, right, seconds)
    local phase = seconds / beat % 1
    local dip = phase > 0.98 and (phase - 0.98) / 0.02 or 0.5 + 0.5 * math.cos(math.pi * math.min(phase / 0.55, 1))
    return left * (1 - depth * dip), right * (1 - depth * dip)
  end)
end

---Echoes that cross from side to side, each darker than the last.
---@param seconds number
---@param feedback number
---@param wet number
function Tape:delay(seconds, feedback, wet)
  local size, at, darken = math.floor(seconds * RATE + 0.5), 0, dsp.filter(0.6)
  local near, far = {}, {}
  self:process(function(left, right)
    at = at % size + 1
    local first, second = near[at] or 0, far[at] or 0
    near[at], far[at] = darken((left + right) / 2 + second * feedback, 3800), first * feedback
    return left + first * wet, right + second * wet
  end)
end

---A hall: eight delay lines that each feed all the others.
---@param seconds number In which it falls by 60 dB.
---@param wet number
function Tape:reverb(seconds, wet)
  local sizes = { 1117, 1433, 1741, 2089, 2473, 2843, 3257, 3701 }
  local lines, losses, heard, count = {}, {}, {}, 0
  for i, size in ipairs(sizes) do
    lines[i], losses[i], heard[i] = {}, dsp.gain(-60 * size / RATE / seconds), 0
  end
  self:process(function(left, right)
    local sum = 0
    count = count + 1
    for i = 1, 8 do
      heard[i] = heard[i] + 0.6 * ((lines[i][count % sizes[i] + 1] or 0) * losses[i] - heard[i])
      sum = sum + heard[i]
    end
    for i = 1, 8 do
      lines[i][count % sizes[i] + 1] = heard[i % 8 + 1] - sum / 4 + (i % 2 == 0 and left or -right)
    end
    return left + wet * (heard[1] - heard[4] + heard[6] - heard[7]) / 2,
      right + wet * (heard[2] - heard[3] + heard[5] - heard[8]) / 2
  end)
end

---Writes 16-bit samples with no header. One past full scale makes `string.pack` raise.
---@param file file*
---@param channels integer
function Tape:write(file, channels)
  for i = 1, self.frames do
    local left, right = math.floor(self.left[i] * 32767 + 0.5), math.floor(self.right[i] * 32767 + 0.5)
    assert(file:write(channels == 2 and string.pack("<i2i2", left, right) or string.pack("<i2", (left + right) // 2)))
  end
end

return Tape
