-- Aims one kind of query at the mouse, and draws what it finds. It must not be turned or scaled.
local palette = require("lib.palette")

---@class Probe: Entity
local Probe = { query = "raycast_all", color = "coral", size = 32, hits = {} }

local RANGE = 1100
local FILTER = { layers = { "default" } }

-- After physics, so that the hits lie on the shapes as they are drawn.
function Probe:late_update()
  local x, y = self.transform.x, self.transform.y
  local mouse_x, mouse_y = input.mouse()
  -- Until the mouse has moved it reads (0, 0), where there is nothing to hit.
  if mouse_x == 0 and mouse_y == 0 then mouse_x, mouse_y = 560, 290 end
  local angle = math.atan(mouse_y - y, mouse_x - x)
  self.aim_x, self.aim_y = math.cos(angle), math.sin(angle)
  local dx, dy = self.aim_x * RANGE, self.aim_y * RANGE
  if self.query == "raycast_all" then
    self.hits = physics.raycast_all(x, y, x + dx, y + dy, FILTER)
  elseif self.query == "cast_circle" then
    self.hits = { physics.cast_circle(x, y, self.size / 2, dx, dy, FILTER) }
  else
    self.hits = { physics.cast_box(x, y, self.size, self.size, dx, dy, FILTER) }
  end
end

---@param distance number along the aim
---@param style table
function Probe:ghost(distance, style)
  local x, y, half = self.aim_x * distance, self.aim_y * distance, self.size / 2
  if self.query == "cast_box" then
    draw.rect(x - half, y - half, self.size, self.size, style)
  else
    draw.circle(x, y, half, style)
  end
end

function Probe:draw()
  if not self.aim_x then return end
  local color = palette[self.color]
  local line = { color = color, fill = false, line_width = 2 }
  local is_ray = self.query == "raycast_all"
  local reach = not is_ray and self.hits[1] and self.hits[1].distance or RANGE
  draw.z(6)
  draw.line(0, 0, self.aim_x * reach, self.aim_y * reach, line)
  self:ghost(0, { color = color })
  local label_y = self.aim_y > 0 and -42 or 22 -- clear of the line
  draw.text(self.query, 0, label_y, { color = color, outline = palette.night, align = "center", scale = 2 })
  if not is_ray then
    for distance = reach, self.size, -1.5 * self.size do self:ghost(distance, { color = color, alpha = 0.14 }) end
    self:ghost(reach, line)
  end
  for _, hit in ipairs(self.hits) do
    local x, y = self.transform:to_local(hit.x, hit.y)
    draw.line(x, y, x + hit.normal_x * 20, y + hit.normal_y * 20, { color = palette.paper, line_width = 2 })
    draw.circle(x, y, 4, palette.paper)
  end
end

return Probe
