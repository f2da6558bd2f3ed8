-- 50,000 moving sprites.
local files = require("files")

local layout = files.script("game/lib/layout.lua")()
local work, sprites = {}, {}
local image, batch, turned, snapped

---@param variant string Such as "sprites, linear" or "turned, nearest".
function work.create(variant)
  turned = variant:find("turned") ~= nil
  snapped = variant:find("nearest") ~= nil -- The engine draws pixel art at whole pixels.
  image = files.image("game/dot.png")
  image:setFilter(snapped and "nearest" or "linear")
  batch = love.graphics.newSpriteBatch(image, 50000, "stream")
  for i = 1, 50000 do
    local s = layout.sprite(i, turned)
    sprites[i] = turned and {
      x = s.x, y = s.y, vx = s.vx, vy = s.vy, angle = s.angle, spin = s.spin,
      red = s.tint[1] / 255, green = s.tint[2] / 255, blue = s.tint[3] / 255,
    } or { x = s.x, y = s.y, vx = s.vx, vy = s.vy }
  end
end

function work.update()
  local dt = 1 / 60
  for i = 1, #sprites do
    local s = sprites[i]
    s.x, s.y = s.x + s.vx * dt, s.y + s.vy * dt
    if turned then s.angle = s.angle + s.spin * dt end
  end
end

---@param s { x: number, y: number }
---@return number, number
local function place_of(s)
  if snapped then return math.floor(s.x + 0.5), math.floor(s.y + 0.5) end
  return s.x, s.y
end

function work.draw_singly()
  local draw, set_color = love.graphics.draw, love.graphics.setColor
  for i = 1, #sprites do
    local s = sprites[i]
    local x, y = place_of(s)
    if turned then
      set_color(s.red, s.green, s.blue)
      draw(image, x, y, s.angle, 1, 1, 8, 8)
    else
      draw(image, x - 8, y - 8)
    end
  end
  set_color(1, 1, 1)
end

function work.draw_batched()
  local add, set_color = batch.add, batch.setColor
  batch:clear()
  for i = 1, #sprites do
    local s = sprites[i]
    local x, y = place_of(s)
    if turned then
      set_color(batch, s.red, s.green, s.blue)
      add(batch, x, y, s.angle, 1, 1, 8, 8)
    else
      add(batch, x - 8, y - 8)
    end
  end
  love.graphics.draw(batch)
end

---@return number
function work.sum_x()
  local sum = 0
  for _, s in ipairs(sprites) do sum = sum + s.x end
  return sum
end

return work
