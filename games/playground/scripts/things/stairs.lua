-- Shapes the entity's collider into one concave polygon: stairs that descend to the right from its position.
---@class Stairs: Entity
local Stairs = { steps = 10, run = 40, rise = 24, landing = 100 }

function Stairs:start()
  local points = { -self.landing, self.steps * self.rise, -self.landing, 0 }
  for step = 0, self.steps - 1 do
    local x, y = step * self.run, step * self.rise
    table.move({ x, y, x, y + self.rise }, 1, 4, #points + 1, points)
  end
  self:add("collider", { shape = "polygon", points = points })
end

return Stairs
