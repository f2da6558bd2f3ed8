-- A stereo mixing desk with a ping-pong echo, a reverb and loop mastering.

local dsp = require("dsp")

local mixer = {}

---@class Desk
---@field left Buffer
---@field right Buffer
---@field echo Buffer The echo send.
---@field reverb Buffer The reverb send.

---@class Routing
---@field pan number? From -1 (left) to 1 (right).
---@field echo number?
---@field reverb number?

local TAIL_SECONDS = 5
local PEAK = dsp.gain(-8.2)
local ECHO_FEEDBACK = 0.42
local DEFAULT_REVERB = 0.25
local COMB_DELAYS = { left = { 1301, 1549, 1811, 2083 }, right = { 1367, 1607, 1753, 2153 } }
local ALLPASS_DELAYS = { left = { 521, 181 }, right = { 569, 163 } }

---@param length integer Samples in the song, without its tail.
---@return Desk
function mixer.new(length)
  length = length + dsp.samples(TAIL_SECONDS)
  return {
    left = dsp.silence(length),
    right = dsp.silence(length),
    echo = dsp.silence(length),
    reverb = dsp.silence(length),
  }
end

---@param desk Desk
---@param source Buffer
---@param offset integer Samples.
---@param gain number
---@param routing Routing
function mixer.add(desk, source, offset, gain, routing)
  local angle = ((routing.pan or 0) + 1) * math.pi / 4
  dsp.add(desk.left, source, offset, gain * math.cos(angle))
  dsp.add(desk.right, source, offset, gain * math.sin(angle))
  dsp.add(desk.reverb, source, offset, gain * (routing.reverb or DEFAULT_REVERB))
  if routing.echo then
    dsp.add(desk.echo, source, offset, gain * routing.echo)
  end
end

---@param desk Desk
---@param delay integer Samples between repeats.
local function return_echo(desk, delay)
  local line, left, right = desk.echo, desk.left, desk.right
  dsp.lowpass(line, 2800)
  for i = delay + 1, #line do
    left[i] = left[i] + line[i - delay]
    if i > 2 * delay then
      local second = line[i - 2 * delay] * ECHO_FEEDBACK
      right[i] = right[i] + second * 1.5
      line[i] = line[i] + second * ECHO_FEEDBACK
    end
  end
end

---A Schroeder reverb: parallel damped combs into all-pass filters.
---@param send Buffer
---@param side "left"|"right"
---@param seconds number The time taken to fall by 60 dB.
---@return Buffer
local function reverberate(send, side, seconds)
  local wet = dsp.silence(#send)
  for _, delay in ipairs(COMB_DELAYS[side]) do
    local line, low = dsp.silence(delay), 0.0
    local feedback = dsp.gain(-60 * delay / dsp.RATE / seconds)
    for i = 1, #send do
      local at = i % delay + 1
      low = low + 0.55 * (line[at] - low)
      line[at] = send[i] + low * feedback
      wet[i] = wet[i] + low
    end
  end
  for _, delay in ipairs(ALLPASS_DELAYS[side]) do
    local line = dsp.silence(delay)
    for i = 1, #wet do
      local at = i % delay + 1
      local fed = wet[i] + 0.6 * line[at]
      wet[i], line[at] = line[at] - 0.6 * fed, fed
    end
  end
  return wet
end

---Cuts a channel to length. A loop's tail wraps round to its start; a jingle fades out.
---@param channel Buffer
---@param length integer
---@param loops boolean
local function trim(channel, length, loops)
  for i = #channel, length + 1, -1 do
    if loops then
      channel[i - length] = channel[i - length] + channel[i]
    end
    channel[i] = nil
  end
  if not loops then
    dsp.fade(channel, 0.002, 0.9)
  end
end

---Returns the sends and masters the mix.
---@param desk Desk
---@param song Song
---@param length integer Samples.
---@return Buffer[] channels
function mixer.finish(desk, song, length)
  return_echo(desk, dsp.samples((song.echo_steps or 3) * 15 / song.tempo))
  dsp.highpass(desk.reverb, 220)
  local channels = {}
  for index, side in ipairs({ "left", "right" }) do
    local channel = desk[side]
    dsp.add(channel, reverberate(desk.reverb, side, song.room), 0, 0.22)
    -- Filters have memory, so they run before the wrap or they would leave a step at the seam.
    dsp.highpass(channel, 25)
    dsp.lowpass(channel, 8000)
    trim(channel, length, not song.once)
    channels[index] = channel
  end
  local peak = math.max(dsp.peak(channels[1]), dsp.peak(channels[2]))
  for _, channel in ipairs(channels) do
    dsp.scale(channel, PEAK / peak)
  end
  return channels
end

return mixer
