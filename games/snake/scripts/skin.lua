local grid = require("lib.grid")

---@class Skin: Snake
local Skin = { color = "#7ddf64", stripe = "#52bd5a" }

---@param along number 0 is the head, 1 is a cell behind it, and so on.
---@return number x, number y
function Skin:point(along)
  local index, part = math.modf(along + 2 - self.progress)
  local x1, y1 = grid.center(self.cells[index] or self.vacated)
  local x2, y2 = grid.center(self.cells[index + 1] or self.vacated)
  return x1 + (x2 - x1) * part, y1 + (y2 - y1) * part
end

function Skin:draw()
  local tail = #self.cells - 1
  for along = tail, 0, -1 / 8 do
    local x, y = self:point(along)
    local radius = math.min(5, 2.5 + (tail - along) * 1.5)
    draw.circle(x, y, radius, along % 1 < 0.625 and self.color or self.stripe)
  end
  local x, y = self:point(0)
  local dx, dy = self.heading.x, self.heading.y
  draw.circle(x, y, 6, self.color)
  for side = -3, 3, 6 do
    local eye_x, eye_y = x + dx - dy * side, y + dy + dx * side
    draw.circle(eye_x, eye_y, 2, "#ffffff")
    draw.circle(eye_x + dx, eye_y + dy, 1, "#10171f")
  end
end

return Skin
