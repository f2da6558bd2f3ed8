-- The light's quality, and the jolts that shake the whole picture.
local profile = require("lib.profile")

---@class Stage: Entity
local Stage = { ripple = 1 }

function Stage:start()
  self:set_quality(profile.read().quality)
  self:on("jolt", function(strength) self:child("eye").camera:shake(strength, 0.25) end)
  self:on("hurt", function(ship)
    self.ripple = 0
    self.shader:set("center", { ship.transform.x, ship.transform.y })
  end)
end

---@param quality string One of the lighting's, or "off".
function Stage:set_quality(quality)
  self.lighting.enabled = quality ~= "off"
  self.bloom.strength = quality == "off" and 0 or 1.1
  -- A bounce doubles the cost of the light, and these dark walls give little back.
  self.lighting.bounces = (quality == "medium" or quality == "high") and 1 or 0
  if quality ~= "off" then self.lighting.quality = quality end
end

function Stage:update(dt)
  self.ripple = math.min(1, self.ripple + dt / 0.8)
  self.shader.enabled = self.ripple < 1
  if self.shader.enabled then self.shader:set("age", self.ripple) end
end

return Stage
