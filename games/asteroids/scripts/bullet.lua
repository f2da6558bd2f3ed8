-- A bullet is a trigger, which the engine sweeps along its path, so no speed takes it through a target.
-- Whatever it can meet has a method `take_hit(by)`.
local neon = require("lib.neon")
local palette = require("lib.palette")

---@class Bullet: Entity
local Bullet = { seconds = 0.85, tint = "ship", tail = 14 }

function Bullet:start()
  self.transform.rotation = math.atan(self.body.vy, self.body.vx)
  self:after(self.seconds, self.destroy)
end

---@param other Rock|Saucer|Hull
function Bullet:on_trigger_enter(other)
  other:take_hit(self)
  self:destroy()
end

function Bullet:draw()
  local color = palette[self.tint]
  neon.line(-self.tail, 0, 0, 0, color, 0.7)
  neon.dot(0, 0, 26, color, 0.7)
  neon.dot(0, 0, 9, "#ffffff", 1)
end

return Bullet
