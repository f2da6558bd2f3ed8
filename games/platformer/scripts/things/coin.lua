local journey = require("lib.journey")

---@class Coin: Entity
local Coin = {}

function Coin:on_trigger_enter()
  self:collect()
end

function Coin:collect()
  journey.add_coin()
  self:remove("collider")
  self.animation:play("collect")
end

function Coin:on_animation_end()
  self:destroy()
end

return Coin
