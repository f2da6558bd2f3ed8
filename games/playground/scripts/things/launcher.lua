-- Throws whatever enters its trigger.
local bodies = require("lib.bodies")

---@class Launcher: Entity
local Launcher = { vx = 0, vy = 0 }

---@param other Entity
function Launcher:on_trigger_enter(other)
  local thrown = bodies.owner(other)
  if thrown then thrown.body.vx, thrown.body.vy = self.vx, self.vy end
end

return Launcher
