-- Writes 16-bit PCM WAV files.

local dsp = require("dsp")

local wav = {}

---@param path string
---@param channels Buffer[] One buffer for mono or two of equal length for stereo.
function wav.write(path, channels)
  local frames, frame_bytes = #channels[1], 2 * #channels
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(
    string.pack("<c4I4c4", "RIFF", 36 + frames * frame_bytes, "WAVE"),
    string.pack("<c4I4I2I2", "fmt ", 16, 1, #channels),
    string.pack("<I4I4I2I2", dsp.RATE, dsp.RATE * frame_bytes, frame_bytes, 16),
    string.pack("<c4I4", "data", frames * frame_bytes)
  ))
  for i = 1, frames do
    for c = 1, #channels do
      -- A sample beyond full scale makes `string.pack` raise, so nothing clips silently.
      assert(file:write(string.pack("<i2", math.floor(channels[c][i] * 32767 + 0.5))))
    end
  end
  assert(file:flush())
end

return wav
