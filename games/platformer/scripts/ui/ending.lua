local fx = require("lib.fx")
local journey = require("lib.journey")

---@class Ending: Entity
local Ending = {}

function Ending:start()
  fx.music("ending")
  self.text.text = ("%d coins in %s"):format(journey.score().coins, journey.clock())
  self:on("chose", function() journey.go("scenes/title.json") end)
  -- Dawn comes as the lantern rises.
  local night = world.find("night") --[[@as Entity]]
  local lantern = world.find("lantern") --[[@as Entity]]
  self:tween(night.sprite, { alpha = 0 }, 4, { delay = 0.5, ease = "in_out_sine" })
  self:tween(lantern.transform, { y = lantern.transform.y - 24 }, 4, { ease = "in_out_sine" })
  self:every(0.25, function()
    fx.burst("spark", lantern.transform.x + math.random(-16, 16), lantern.transform.y + math.random(-16, 16))
  end)
end

return Ending
