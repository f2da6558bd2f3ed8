-- Draws arrows that run along a conveyor at the speed of its surface.
local palette = require("lib.palette")

---@class Belt: Entity
local Belt = { travelled = 0 }

local SPACING = 24
local STYLE = { color = palette.mint, line_width = 2 }

---@param dt number
function Belt:update(dt)
  self.travelled = (self.travelled + self.collider.surface_speed * dt) % SPACING
end

function Belt:draw()
  local reach = self.collider.width / 2 - 10
  local tip = self.collider.surface_speed > 0 and 2 or -2
  for x = self.travelled - reach, reach, SPACING do
    draw.path({ x - tip, -4, x + tip, 0, x - tip, 4 }, STYLE)
  end
end

return Belt
