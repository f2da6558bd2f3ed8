-- Regenerates the Ogg files in the folder above. Needs Lua 5.4, oggenc and a POSIX shell.
--
--   lua5.4 build.lua

local here = arg[0]:match("^(.*)/[^/]*$") or "."
package.path = here .. "/?.lua;" .. package.path

local dsp = require("dsp")

local OGGENC = "oggenc --quiet --raw --raw-rate %d --raw-chan %d --quality 3 --serial 1 --output '%s' -"

---@param part Part
---@param tape Tape
local function encode(part, tape)
  local path, channels = ("%s/../%s.ogg"):format(here, part.name), part.channels or 2
  local encoder = assert(io.popen(OGGENC:format(dsp.RATE, channels, path:gsub("'", [['\'']])), "w"))
  tape:write(encoder, channels)
  assert(encoder:close(), "oggenc could not write " .. path)
  local peak, rms = tape:levels()
  print(("%-10s peak %5.1f dB, RMS %5.1f dB"):format(part.name, 20 * math.log(peak, 10), 20 * math.log(rms, 10)))
end

for _, stem in ipairs((require("track"))) do
  local tape = stem.render()
  tape:scale(dsp.gain(stem.level) / select(2, tape:levels()))
  encode(stem, tape)
end

for _, effect in ipairs((require("effects"))) do
  local tape = effect.render()
  tape:scale(dsp.gain(effect.level) / tape:levels())
  encode(effect, tape)
end
