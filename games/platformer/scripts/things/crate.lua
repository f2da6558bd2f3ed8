-- Physics does the pushing. This only puts a crate back when the hero has to try again.
---@class Crate: Entity
local Crate = {}

function Crate:start()
  local x, y = self.transform.x, self.transform.y
  self:on("hero_revived", function()
    self:teleport(x, y)
    self.body.vx, self.body.vy = 0, 0
  end)
end

return Crate
