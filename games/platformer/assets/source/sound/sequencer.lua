-- Plays a song's score onto the mixing desk. notation.lua describes the text formats.

local drums = require("drums")
local dsp = require("dsp")
local instruments = require("instruments")
local layers = require("layers")
local mixer = require("mixer")
local notation = require("notation")

local sequencer = {}

---@class Part: Routing
---@field instrument string
---@field level number The loudness of its loudest passage, in decibels against the other parts.
---@field floor string? Makes the part play figures, with chord roots from this note upwards.
---@field gate number? The share of each note's length that is held.

---@class Section
---@field chords string Sets the length of the section. Shorter lines repeat to fill it.
---@field lines table<string, string> The notes or figures of each part that plays.
---@field drums table<string, string>? A sixteenth to a character: X loud, x normal, o soft, . rest.

---@class Song
---@field tempo number Quarter notes a minute.
---@field meter integer Sixteenths in a bar.
---@field swing number? How late offbeat eighths fall, in sixteenths.
---@field room number Reverb time in seconds.
---@field echo_steps integer? Sixteenths between echoes.
---@field drum_level number Decibels.
---@field once boolean? True for a jingle that does not loop.
---@field parts table<string, Part>
---@field [integer] Section

local VELOCITIES = { X = 1, x = 0.7, o = 0.4, ["."] = 0 }
local LOUDNESS_WINDOW_SECONDS = 1.5

---Sums must run in a fixed order for builds to be identical, which rules out `pairs`.
---@param map table<string, any>
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param song Song
---@param step integer Sixteenths from the start of the song.
---@return integer samples
local function position(song, step)
  local lateness = (song.swing or 0) * (1 - math.abs(step % 4 - 2) / 2)
  return dsp.samples((step + lateness) * 15 / song.tempo)
end

---@param song Song
---@return {section: Section, chords: Chord[], start: integer}[] spans
---@return integer steps The length of the song in sixteenths.
local function lay_out(song)
  local spans, start = {}, 0
  for index, section in ipairs(song) do
    for name in pairs(section.lines) do
      assert(song.parts[name], "unknown part: " .. name)
    end
    local chords = notation.chords(section.chords, song.meter)
    spans[index] = { section = section, chords = chords, start = start }
    start = start + #chords
  end
  return spans, start
end

---@param song Song
---@param name string The name of a part.
---@return {step: integer, length: integer, pitch: integer}[] notes
local function notes_of(song, name)
  local notes, floor = {}, song.parts[name].floor
  for _, span in ipairs((lay_out(song))) do
    local line = span.section.lines[name]
    if line then
      local events, steps = notation.events(line, song.meter)
      assert(#span.chords % steps == 0, "line does not fit its section: " .. line)
      for pass = 0, #span.chords - 1, steps do
        for _, event in ipairs(events) do
          local step = pass + event.step
          for _, token in ipairs(event.names) do
            local pitch = floor
                and notation.degree(span.chords[step + 1], token, notation.pitch(floor))
              or notation.pitch(token)
            notes[#notes + 1] = { step = span.start + step, length = event.length, pitch = pitch }
          end
        end
      end
    end
  end
  return notes
end

---@param desk Desk
---@param song Song
---@param name string The name of a part.
local function play_part(desk, song, name)
  local part, stem, rendered = song.parts[name], {}, {}
  for _, note in ipairs(notes_of(song, name)) do
    local start = position(song, note.step)
    local held = (position(song, note.step + note.length) - start) * (part.gate or 0.88)
    local seconds = math.floor(held / dsp.RATE * 200) / 200
    local key = note.pitch .. ":" .. seconds
    rendered[key] = rendered[key] or instruments.play(part.instrument, note.pitch, seconds)
    local accent = note.step % song.meter == 0 and 1 or note.step % 2 == 0 and 0.9 or 0.82
    dsp.add(stem, rendered[key], start, accent)
  end
  assert(#stem > 0, "part never plays: " .. name)
  local gain = dsp.gain(part.level) / dsp.loudness(stem, LOUDNESS_WINDOW_SECONDS)
  mixer.add(desk, stem, 0, gain, part)
end

---@param desk Desk
---@param song Song
local function play_drums(desk, song)
  for _, span in ipairs((lay_out(song))) do
    for _, name in ipairs(sorted_keys(span.section.drums or {})) do
      local drum = assert(drums[name], "unknown drum: " .. name)
      local hit, grid = layers.render(drum), span.section.drums[name]:gsub("[%s|]", "")
      assert(#span.chords % #grid == 0, "drum line does not fit its section: " .. grid)
      for step = 0, #span.chords - 1 do
        local at = step % #grid + 1
        local velocity = assert(VELOCITIES[grid:sub(at, at)], "bad drum line: " .. grid)
        if velocity > 0 then
          local gain = velocity * dsp.gain(song.drum_level)
          mixer.add(desk, hit, position(song, span.start + step), gain, drum)
        end
      end
    end
  end
end

---@param song Song
---@return Buffer[] channels Left and right.
function sequencer.render(song)
  local _, steps = lay_out(song)
  local length = position(song, steps)
  local desk = mixer.new(length)
  for _, name in ipairs(sorted_keys(song.parts)) do
    play_part(desk, song, name)
  end
  play_drums(desk, song)
  return mixer.finish(desk, song, length)
end

return sequencer
