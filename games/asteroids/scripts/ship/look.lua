-- Draws the ship, its flame and its shield.
local chance = require("lib.chance")
local neon = require("lib.neon")
local palette = require("lib.palette")

---@class Look: Flight, Hull
local Look = { flame = 0 }

local SHIELD = {}
for i = 1, 20 do
  table.insert(SHIELD, math.cos(i * math.pi / 10) * 24)
  table.insert(SHIELD, math.sin(i * math.pi / 10) * 24)
end

function Look:start()
  self.outline = self.collider.points
end

function Look:update()
  -- The flame grows and dies over a few ticks, and flickers on the way.
  self.flame = self.flame + (self.throttle * chance.between(0.55, 1.3) - self.flame) * 0.45
  if self.throttle > 0 and game.tick % 2 == 0 then self:shed_ember() end
end

function Look:shed_ember()
  local x, y = self.transform:to_world(-18, chance.between(-2, 2))
  local angle = self.transform.rotation + chance.between(-0.22, 0.22)
  world.spawn("prefabs/shard.json", {
    transform = { x = x, y = y, rotation = angle },
    body = { vx = self.body.vx - math.cos(angle) * 230, vy = self.body.vy - math.sin(angle) * 230 },
    properties = { color = palette.flame, length = 4, weight = 0.7, seconds = chance.between(0.2, 0.4) },
  })
end

function Look:draw()
  draw.polygon(self.outline, "#06202c")
  if self.flame > 0.1 then
    local tip = -10 - self.flame * 22
    neon.dot(-16, 0, 64 * self.flame, palette.flame, 0.55)
    neon.line(-10, -4.5, tip, 0, palette.flame)
    neon.line(-10, 4.5, tip, 0, palette.flame)
  end
  neon.outline(self.outline, palette.ship)
  if self.shield_seconds > 0 then
    -- It flutters in its last second, as a warning.
    local flutter = self.shield_seconds < 1 and math.cos(self.shield_seconds * 8 * math.pi) or 1
    neon.outline(SHIELD, palette.ship, 0.25 + 0.15 * flutter)
  end
end

return Look
