-- Draws the entity's collider, dimmed while its body sleeps.
local bodies = require("lib.bodies")
local outline = require("lib.outline")
local palette = require("lib.palette")

---@class Shape: Entity
local Shape = { color = "slate", layer = 0, line_width = 2 }

---@param fill number
---@param edge number
---@return table
function Shape:paint(fill, edge)
  local line = { color = palette.shade(self.color, edge), fill = false, line_width = self.line_width }
  return { fill = palette.shade(self.color, fill), edge = line }
end

function Shape:start()
  self.points = outline(self.collider)
  self.owner = bodies.owner(self)
  self.awake_paint = self:paint((self.owner or self.character) and 0.62 or 0.3, 1)
  self.asleep_paint = self:paint(0.24, 0.58)
end

function Shape:draw()
  local style = self.owner and self.owner.body.asleep and self.asleep_paint or self.awake_paint
  draw.z(self.layer)
  if self.points then
    draw.polygon(self.points, style.fill)
    draw.polygon(self.points, style.edge)
  else
    local radius = self.collider.radius - 1
    draw.circle(0, 0, radius, style.fill)
    draw.circle(0, 0, radius, style.edge)
    -- Without a spoke, rolling looks like sliding.
    draw.line(radius * 0.35, 0, radius, 0, style.edge)
  end
end

return Shape
