-- Rules the part of the world that is in view. Lines cost the CPU renderer far less than a repeated image.
local palette = require("lib.palette")

---@class Grid: Entity
local Grid = {}

local COLOR = palette.shade("slate", 0.11)

function Grid.draw()
  local left, top, width, height = view.bounds()
  local pixel = width / view.size()
  local step = 60 * pixel
  draw.z(-10)
  for x = left // step * step, left + width, step do draw.rect(x, top, pixel, height, COLOR) end
  for y = top // step * step, top + height, step do draw.rect(left, y, width, pixel, COLOR) end
end

return Grid
