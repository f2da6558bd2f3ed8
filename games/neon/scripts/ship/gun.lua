-- Fires, and shows the beat as a ring that closes on the ship.
local fx = require("lib.fx")
local music = require("lib.music")

---@class Gun: Helm
local Gun = { last_beat = -1, fan = 0.11 }

---@param prefab string
---@param turn number From the ship's nose.
---@param look? table
function Gun:launch(prefab, turn, look)
  local transform = self.transform
  look = look or {}
  look.transform = { x = transform.x, y = transform.y, rotation = transform.rotation + turn }
  world.spawn(prefab, look)
end

function Gun:fire()
  local groove = world.find("groove") --[[@as Groove]]
  if not groove:judge(self) then
    fx.sound("shot", self)
    return self:launch("prefabs/shot.json", 0)
  end
  local color, side = self.light.color, (groove.multiplier - 1) // 2
  for place = -side, side do
    local look = { light = { color = color }, particles = { color = color } }
    self:launch("prefabs/beat_shot.json", place * self.fan, look)
  end
  fx.sound("beat_shot", self)
  self.light.intensity = 4.5
  self:tween(self.light, { intensity = 2.4 }, 0.25, { ease = "out_quad" })
end

function Gun:update()
  if input.pressed("fire", self:pilot()) then self:fire() end
  local ring, phase = self:child("ring").sprite, music.heard() % 1
  ring.width, ring.height, ring.alpha = 130 - 88 * phase, 130 - 88 * phase, phase * phase
end

return Gun
