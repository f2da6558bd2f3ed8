-- Parses the text that songs are written in.
--
--   Notes     "A4:3 D5 F#5:2 r:8 | Bb4:16"   `r` is a rest and `|` a bar line. A length counts
--                                            sixteenths and holds until the next one is given.
--   Chords    "D | G A7 | Bm/F#"             The chords of a bar share it equally.
--   Figures   "b:4 3+5+8:2 5"                Notes named by their degree in the current chord:
--                                            1 3 5 7 8 10 12 15, or `b` for its bass note.
--                                            In a triad, 7 is the octave. `+` stacks notes.

local notation = {}

---@class Chord
---@field root integer Semitones above C.
---@field bass integer Semitones above C.
---@field shape integer[] The semitones from the root to the third, fifth and seventh.

---@class Event
---@field step integer Sixteenths from the start of the text.
---@field length integer Sixteenths.
---@field names string[] The notes or degrees that sound together.

local LETTERS = { C = 0, D = 2, E = 4, F = 5, G = 7, A = 9, B = 11 }
local ACCIDENTALS = { [""] = 0, ["#"] = 1, b = -1 }
local SHAPES = {
  [""] = { 4, 7, 12 },
  m = { 3, 7, 12 },
  ["7"] = { 4, 7, 10 },
  m7 = { 3, 7, 10 },
  maj7 = { 4, 7, 11 },
  sus4 = { 5, 7, 12 },
  dim = { 3, 6, 9 },
}

---@param text string Text that starts with a note name.
---@return integer semitones Above C.
---@return string rest
local function pitch_class(text)
  local letter, accidental, rest = text:match("^([A-G])([#b]?)(.*)$")
  assert(letter, "not a note name: " .. text)
  return LETTERS[letter] + ACCIDENTALS[accidental], rest
end

---@param text string
---@param pattern string
---@return string[] matches
local function collect(text, pattern)
  local matches = {}
  for match in text:gmatch(pattern) do
    matches[#matches + 1] = match
  end
  return matches
end

---@param name string Such as "F#5".
---@return integer pitch A MIDI note number.
function notation.pitch(name)
  local class, octave = pitch_class(name)
  return class + 12 * (assert(tonumber(octave), "no octave in " .. name) + 1)
end

---@param text string
---@param meter integer Sixteenths in a bar.
---@return Chord[] chords The chord at each sixteenth.
function notation.chords(text, meter)
  local chords = {}
  for bar in text:gmatch("[^|]+") do
    local names = collect(bar, "%S+")
    assert(#names > 0 and meter % #names == 0, "chords do not divide the bar: " .. bar)
    for _, name in ipairs(names) do
      local root, quality = pitch_class(name:match("^[^/]*"))
      local chord = {
        root = root,
        bass = pitch_class(name:match("[^/]*$")),
        shape = assert(SHAPES[quality], "unknown chord: " .. name),
      }
      for _ = 1, meter // #names do
        chords[#chords + 1] = chord
      end
    end
  end
  return chords
end

---@param chord Chord
---@param name string A degree, or "b" for the bass note.
---@param floor integer The lowest pitch that the root may take.
---@return integer pitch
function notation.degree(chord, name, floor)
  if name == "b" then
    return floor + (chord.bass - floor) % 12
  end
  local degree = tonumber(name)
  assert(degree and (degree - 1) % 7 % 2 == 0, "not a chord degree: " .. name)
  local interval = chord.shape[(degree - 1) % 7 // 2] or 0
  return floor + (chord.root - floor) % 12 + interval + 12 * ((degree - 1) // 7)
end

---Parses notes or figures, and checks that every bar is full.
---@param text string
---@param meter integer Sixteenths in a bar.
---@return Event[] events
---@return integer steps The length of the text in sixteenths.
function notation.events(text, meter)
  local events, step, length = {}, 0, 4
  for bar in text:gmatch("[^|]+") do
    local bar_end = step + meter
    for token in bar:gmatch("%S+") do
      local names, count = token:match("^([^:]+):?(%d*)$")
      assert(names, "not a note: " .. token)
      length = tonumber(count) or length
      if names ~= "r" then
        events[#events + 1] = { step = step, length = length, names = collect(names, "[^+]+") }
      end
      step = step + length
    end
    assert(step == bar_end, ("bar is not %d sixteenths long: %s"):format(meter, bar))
  end
  return events, step
end

return notation
