-- Marks the place where the entity's joint breaks.
---@class Snap: Entity
local Snap = {}

function Snap:on_joint_break()
  local x, y = self.joint:anchors()
  world.spawn("prefabs/burst.json", { transform = { x = x, y = y } })
end

return Snap
