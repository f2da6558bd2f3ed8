local fx = require("lib.fx")

---@class Checkpoint: Entity
local Checkpoint = {}

function Checkpoint:on_trigger_enter()
  self:remove("collider")
  self.animation:play("raise")
  fx.sound("checkpoint")
  events.emit("checkpoint", self.transform.x, self.transform.y + 8)
end

function Checkpoint:on_animation_end()
  self.animation:play("on")
end

return Checkpoint
