-- Pays out when the hero hits it from below.
local fx = require("lib.fx")

---@class Block: Entity
local Block = { prize = "coin", count = 1 }

---@param other Entity
---@param contact Contact
function Block:on_collision_enter(other, contact)
  if not other:has_tag("hero") or contact.normal_y > -0.9 or contact.vy <= 0 then return end
  if self.count == 0 then return fx.sound("bump") end
  local look = self:child("look") --[[@as Entity]]
  self.count = self.count - 1
  look.animation:play(self.count > 0 and "full" or "empty")
  look.transform.y = -5
  self:tween(look.transform, { y = 0 }, 0.15, { ease = "in_quad" })
  fx.sound("block")
  self:pay()
end

function Block:pay()
  local x, y = self.transform.x, self.transform.y
  ---@type Entity|Coin
  local prize = world.spawn("prefabs/" .. self.prize .. ".json", { transform = { x = x, y = y - 10 } })
  prize:tween(prize.transform, { y = y - 20 }, 0.25, { ease = "out_quad", on_complete = prize.collect })
  if prize.collect then prize:remove("collider") end
end

return Block
