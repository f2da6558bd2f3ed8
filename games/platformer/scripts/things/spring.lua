local fx = require("lib.fx")

---@class Spring: Entity
local Spring = { speed = 480 }

---@param hero Life
function Spring:on_trigger_enter(hero)
  if not hero:is_playing() then return end
  hero:launch(self.speed)
  self.animation:play("bounce", true)
  fx.sound("spring")
end

function Spring:on_animation_end()
  self.animation:play("idle")
end

return Spring
