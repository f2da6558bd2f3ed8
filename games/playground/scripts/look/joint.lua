-- Draws the entity's joint, which turns red as it nears its break_force.
local palette = require("lib.palette")

---@class JointLook: Entity
local JointLook = {}

local COILS = 12

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style table
local function spring(x1, y1, x2, y2, style)
  local dx, dy = x2 - x1, y2 - y1
  local length = math.max(1, math.sqrt(dx * dx + dy * dy))
  local points = { x1, y1 }
  for i = 0, COILS do
    local along = 0.12 + 0.76 * i / COILS
    local across = (i == 0 or i == COILS) and 0 or (i % 2 * 12 - 6) / length
    points[#points + 1] = x1 + dx * along - dy * across
    points[#points + 1] = y1 + dy * along + dx * across
  end
  table.move({ x2, y2 }, 1, 2, #points + 1, points)
  draw.path(points, style)
end

-- A rope joint has only two ends, so its slack is drawn as a parabola of about the right length.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style table
function JointLook:rope(x1, y1, x2, y2, style)
  local joint, turn = self.joint, self.transform.world_rotation
  local sag = 0.45 * math.sqrt(math.max(0, joint.length ^ 2 - joint.position ^ 2))
  local points = {}
  for i = 0, 12 do
    local along = i / 12
    local drop = 4 * sag * along * (1 - along)
    points[#points + 1] = x1 + (x2 - x1) * along + drop * math.sin(turn)
    points[#points + 1] = y1 + (y2 - y1) * along + drop * math.cos(turn)
  end
  draw.path(points, style)
end

function JointLook:draw()
  local joint = self.joint
  if joint.broken then return end
  local ax, ay, bx, by = joint:anchors()
  -- Both ends of a wheel joint lie near the hub, which leaves no room to show its spring.
  if joint.type == "wheel" then bx, by = joint.to.transform:to_world(joint.to_x, joint.to_y - 34) end
  local x1, y1 = self.transform:to_local(ax, ay)
  local x2, y2 = self.transform:to_local(bx, by)
  local strained = joint.break_force > 0 and joint.force > 0.6 * joint.break_force
  local color = strained and palette.coral or palette.paper
  local line = { color = strained and color or palette.mist, line_width = joint.type == "distance" and 4 or 2 }

  draw.z(5)
  if joint.type == "spring" or joint.type == "wheel" then
    spring(x1, y1, x2, y2, line)
  elseif joint.type == "rope" then
    self:rope(x1, y1, x2, y2, line)
  else
    draw.line(x1, y1, x2, y2, line)
  end
  if joint.type == "weld" then
    draw.rect(x1 - 3, y1 - 3, 6, 6, color)
  else
    draw.circle(x2, y2, 3, color)
    draw.circle(x1, y1, 3.5, color)
    draw.circle(x1, y1, 1.5, palette.night)
  end
end

return JointLook
