-- Regenerates assets/sounds and assets/music. Needs Lua 5.4, oggenc and a POSIX shell.
--
--   lua5.4 build.lua              everything
--   lua5.4 build.lua coin cave    only the named effects and songs

local here = arg[0]:match("^(.*)/[^/]*$") or "."
package.path = here .. "/?.lua;" .. package.path

local dsp = require("dsp")
local effects = require("effects")
local layers = require("layers")
local sequencer = require("sequencer")
local wav = require("wav")

local SONGS = { "title", "meadow", "cave", "canopy", "keep", "boss", "ending", "game_over" }
local SOUNDS_FOLDER = here .. "/../../sounds"
local MUSIC_FOLDER = here .. "/../../music"
local EFFECT_PEAK = dsp.gain(-9.2)
local OGGENC = "oggenc --quiet --quality 1.5 --serial 1 --output %s %s"

---@param text string
---@return string word `text` as a single shell word.
local function quote(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

---@param effect Effect
local function build_effect(effect)
  local sound = layers.render(effect)
  dsp.lowpass(sound, 7000)
  dsp.highpass(sound, 35)
  dsp.fade(sound, 0.001, 0.008)
  local to_level = dsp.gain(effect.level) / dsp.loudness(sound, 0.1)
  dsp.scale(sound, math.min(to_level, EFFECT_PEAK / dsp.peak(sound)))
  wav.write(("%s/%s.wav"):format(SOUNDS_FOLDER, effect.name), { sound })
end

---@param name string
local function build_song(name)
  local channels = sequencer.render(require("songs." .. name))
  local scratch, output = os.tmpname(), ("%s/%s.ogg"):format(MUSIC_FOLDER, name)
  wav.write(scratch, channels)
  local encoded = os.execute(OGGENC:format(quote(output), quote(scratch)))
  os.remove(scratch)
  assert(encoded, "oggenc could not write " .. output)
end

local names, jobs = {}, {}
for _, effect in ipairs(effects) do
  names[#names + 1], jobs[effect.name] = effect.name, { build = build_effect, source = effect }
end
for _, song in ipairs(SONGS) do
  names[#names + 1], jobs[song] = song, { build = build_song, source = song }
end
for _, name in ipairs(arg) do
  if not jobs[name] then
    io.stderr:write(("unknown name '%s'; choose from: %s\n"):format(name, table.concat(names, " ")))
    os.exit(1)
  end
end

assert(os.execute(("mkdir -p %s %s"):format(quote(SOUNDS_FOLDER), quote(MUSIC_FOLDER))))
for _, name in ipairs(#arg > 0 and arg or names) do
  jobs[name].build(jobs[name].source)
  print(name)
end
