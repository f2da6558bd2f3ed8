---@class Goal: Entity
local Goal = {}

---@param hero Life
function Goal:on_trigger_enter(hero)
  if not hero:is_playing() then return end
  self.animation:play("open")
  events.emit("level_won")
end

return Goal
