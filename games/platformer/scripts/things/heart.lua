local fx = require("lib.fx")

---@class Heart: Entity
local Heart = {}

---@param hero Life
function Heart:on_trigger_enter(hero)
  if not hero:is_playing() then return end
  hero:heal()
  fx.burst("spark", self.transform.x, self.transform.y)
  self:destroy()
end

return Heart
