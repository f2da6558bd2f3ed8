-- The boss's fireball.
---@class Orb: Enemy
local Orb = {}

function Orb:start()
  self:after(6, self.destroy)
  self:on("clear_orbs", function() self:destroy() end)
end

---@param _ Entity
---@param contact Contact
function Orb:on_trigger_enter(_, contact)
  if contact.tile and contact.tile.collision == "solid" then self.fsm:send("wall") end
end

return Orb
