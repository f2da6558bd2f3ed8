-- Sounds and explosions.
local chance = require("lib.chance")

local fx = {}

---@param name string
---@param source? Entity It is heard from this entity's side of the view.
---@param pitch? number
---@param volume? number
function fx.sound(name, source, pitch, volume)
  local pan = source and math.max(-0.6, math.min(0.6, source.transform.x / view.size() - 0.5)) or 0
  audio.play("assets/sounds/" .. name .. ".wav", { pan = pan, pitch = pitch, volume = volume })
end

---@param x number
---@param y number
---@param color string
---@param count integer
---@param speed number Of the fastest.
function fx.sparks(x, y, color, count, speed)
  for _ = 1, count do
    local angle, pace = chance.angle(), speed * chance.between(0.25, 1)
    world.spawn("prefabs/shard.json", {
      transform = { x = x, y = y, rotation = angle },
      body = { vx = math.cos(angle) * pace, vy = math.sin(angle) * pace, drag = 3 },
      properties = { color = color, length = 2 + pace / 50, weight = 0.7, seconds = chance.between(0.25, 0.7) },
    })
  end
end

---Each edge of the collider flies off by itself, so a thing comes apart exactly as it was drawn.
---@param entity Entity
---@param color string
---@param seconds number
local function shatter(entity, color, seconds)
  local transform, body, points = entity.transform, entity.body, entity.collider.points
  local x1, y1 = transform:to_world(points[#points - 1], points[#points])
  for i = 1, #points, 2 do
    local x2, y2 = transform:to_world(points[i], points[i + 1])
    local x, y = (x1 + x2) / 2, (y1 + y2) / 2
    local away, pace = math.atan(y - transform.y, x - transform.x), chance.between(30, 100)
    world.spawn("prefabs/shard.json", {
      transform = { x = x, y = y, rotation = math.atan(y2 - y1, x2 - x1) },
      body = {
        vx = body.vx / 2 + math.cos(away) * pace, vy = body.vy / 2 + math.sin(away) * pace,
        angular_velocity = chance.between(-5, 5),
      },
      properties = {
        color = color, length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2), seconds = seconds * chance.between(0.6, 1),
      },
    })
    x1, y1 = x2, y2
  end
end

---@param entity Entity With a body and a polygon collider.
---@param color string
---@param power number 1 for a small rock, and 5 for the ship.
function fx.explode(entity, color, power)
  local x, y = entity.transform.x, entity.transform.y
  shatter(entity, color, 0.3 + power * 0.2)
  fx.sparks(x, y, color, 5 + power * 4, 140 + power * 50)
  world.spawn("prefabs/flash.json", {
    transform = { x = x, y = y },
    sprite = { color = color, width = 60 + power * 50, height = 60 + power * 50 },
  })
  world.find("camera").camera:shake(power * 1.4, 0.12 + power * 0.06)
end

return fx
