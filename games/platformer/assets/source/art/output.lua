-- Writes images and sprite sheets into the game's assets folder.

local Canvas = require("canvas")
local png = require("png")

local SHEET_COLUMNS = 8

---@class Clip
---@field [1] string name
---@field [2] Canvas[] frames
---@field fps number?
---@field durations number[]? seconds per frame, instead of fps
---@field loop boolean?

---@class Output
---@field root string the assets folder
local Output = {}
Output.__index = Output

---@param root string
---@return Output
function Output.new(root)
  return setmetatable({ root = root }, Output)
end

---@param path string relative to the assets folder
---@param data string
function Output:write(path, data)
  local file = assert(io.open(self.root .. "/" .. path, "wb"))
  assert(file:write(data))
  assert(file:close())
end

---@param name string
---@param image Canvas
function Output:image(name, image)
  self:write("images/" .. name .. ".png", png.encode(image))
end

---@param clip Clip
---@param numbers integer[]
---@return string
local function clip_json(clip, numbers)
  assert(not clip.durations or #clip.durations == #numbers, "one duration per frame")
  local timing = clip.durations and ('"durations": [%s]'):format(table.concat(clip.durations, ", "))
    or ('"fps": %g'):format(clip.fps or 1)
  return ('    "%s": { "frames": [%s], %s%s }'):format(
    clip[1], table.concat(numbers, ", "), timing, clip.loop == false and ', "loop": false' or "")
end

local SHEET_JSON = [[
{
  "image": "assets/images/%s.png",
  "frame_width": %d,
  "frame_height": %d,
  "clips": {
%s
  }
}
]]

---Packs the clips' frames, each canvas once, and writes the image with its JSON.
---@param name string
---@param clips Clip[]
function Output:sheet(name, clips)
  local frames, number_of, lines = {}, {}, {}
  for _, clip in ipairs(clips) do
    local numbers = {}
    for i, frame in ipairs(clip[2]) do
      if not number_of[frame] then
        number_of[frame] = #frames
        frames[#frames + 1] = frame
      end
      numbers[i] = number_of[frame]
    end
    lines[#lines + 1] = clip_json(clip, numbers)
  end
  local w, h, columns = frames[1].w, frames[1].h, math.min(#frames, SHEET_COLUMNS)
  local image = Canvas.new(columns * w, math.ceil(#frames / columns) * h)
  for i, frame in ipairs(frames) do
    assert(frame.w == w and frame.h == h, name .. ": frames differ in size")
    image:draw(frame, (i - 1) % columns * w, (i - 1) // columns * h)
  end
  self:image(name, image)
  local json = SHEET_JSON:format(name, w, h, table.concat(lines, ",\n"))
  self:write("sheets/" .. name .. ".json", json)
end

---Paints frames 1 to `count`.
---@param count integer
---@param paint fun(i: integer): Canvas
---@return Canvas[]
function Output.frames(count, paint)
  local frames = {}
  for i = 1, count do
    frames[i] = paint(i)
  end
  return frames
end

return Output
