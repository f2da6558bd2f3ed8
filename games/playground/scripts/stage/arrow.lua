-- A button in the header that goes to a neighbouring scene.
local palette = require("lib.palette")
local tour = require("lib.tour")

---@class Arrow: Entity
local Arrow = { step = 1, hovered = false }

function Arrow:update()
  local x, y = input.mouse_in_view()
  self.hovered = math.abs(x - self.transform.x) < 22 and math.abs(y - self.transform.y) < 16
  if self.hovered and input.pressed("grab") then tour.go(self.step) end
end

function Arrow:draw()
  local tip = 3 * self.step
  draw.rect(-19, -12, 38, 24, palette.shade("slate", self.hovered and 1 or 0.5))
  draw.path({ -tip, -6, tip, 0, -tip, 6 }, { color = palette.paper, line_width = 2 })
end

return Arrow
