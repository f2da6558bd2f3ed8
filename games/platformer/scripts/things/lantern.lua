-- The prize at the end of the game. It floats down from where the boss fell.
local fx = require("lib.fx")

---@class Lantern: Entity
local Lantern = {}

function Lantern:start()
  self:tween(self.transform, { y = self.transform.y + 38 }, 1.5, { ease = "out_sine" })
  self:every(0.3, function()
    fx.burst("spark", self.transform.x + math.random(-12, 12), self.transform.y + math.random(-14, 10))
  end)
end

---@param hero Life
function Lantern:on_trigger_enter(hero)
  if not hero:is_playing() then return end
  self:remove("collider")
  self:set_parent(hero)
  self:tween(self.transform, { x = 0, y = -28 }, 1.5, { ease = "out_back" })
  events.emit("level_won")
end

return Lantern
