-- The last state of every enemy's machine. scripts/enemies/enemy.lua removes it when the clip ends.
local fx = require("lib.fx")

local defeated = {}

---@param self Enemy
---@return string
function defeated.clip(self)
  return self.die_clip
end

---@param self Enemy
function defeated.enter(self)
  self.defeated = true
  self:remove("character")
  self:remove("body")
  self:remove("collider")
  self.animation.speed = 1
  fx.sound(self.die_sound)
  if self.on_defeat then self:on_defeat() end
end

return defeated
