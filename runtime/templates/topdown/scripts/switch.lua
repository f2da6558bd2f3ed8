---@class Switch: Entity
---@field door Door|false An EntityRef in LDtk, to a door in the same room.
local Switch = { door = false }

---@param other Entity
function Switch:on_trigger_enter(other)
  if other.name ~= "hero" then return end
  self:remove("collider")
  self.animation:play("switch_down")
  if self.door then self.door:open() end
end

return Switch
