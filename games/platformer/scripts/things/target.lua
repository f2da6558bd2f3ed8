local fx = require("lib.fx")

---@class Target: Entity
---@field gate Gate|false The scene gives it one.
local Target = { gate = false }

function Target:take_arrow()
  self:remove("collider")
  self.animation:play("on")
  fx.burst("spark", self.transform.x, self.transform.y)
  fx.sound("switch")
  self.gate:open()
end

return Target
