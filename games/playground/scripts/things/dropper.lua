-- Drops a prefab from the entity's position when the player asks.
---@class Dropper: Entity
local Dropper = { item = "" }

function Dropper:update()
  if not input.pressed("act") then return end
  world.spawn(self.item, { transform = { x = self.transform.x + math.random(-20, 20), y = self.transform.y } })
end

return Dropper
