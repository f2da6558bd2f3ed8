-- The end of the game, which then starts again.
---@class Chest: Entity
local Chest = {}

---@param other Entity
function Chest:on_collision_enter(other)
  if other.name ~= "hero" or self.animation.clip == "chest_open" then return end
  self.animation:play("chest_open")
  events.emit("say", "You found the treasure!")
  self:after(4, function() scene.reload() end)
end

return Chest
