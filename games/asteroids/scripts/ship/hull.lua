-- One touch wrecks the ship, except while its shield lasts, when it bounces off.
local fx = require("lib.fx")
local palette = require("lib.palette")

---@class Hull: Entity
local Hull = { shield_seconds = 3 }

---@param dt number
function Hull:update(dt)
  self.shield_seconds = math.max(0, self.shield_seconds - dt)
end

---@param other Rock|Saucer
function Hull:on_collision_enter(other)
  if self.shield_seconds > 0 then return fx.sound("knock", self, 2) end
  other:take_hit(self)
  self:take_hit()
end

function Hull:take_hit()
  if self.shield_seconds > 0 or not self.alive then return end
  fx.explode(self, palette.ship, 5)
  fx.sound("wreck", self)
  self:destroy()
  events.emit("ship_lost")
end

return Hull
