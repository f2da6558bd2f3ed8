-- Plays by input alone: it backs away from the nearest enemy, aims at it with the mouse, and fires on the beat.
local bot = {}

---@param ship Entity
---@return Entity? enemy
---@return number distance
local function nearest(ship)
  local found, least = nil, math.huge
  for _, enemy in ipairs(world.tagged("enemy")) do
    local from, to = ship.transform, enemy.transform
    local hidden = physics.raycast(from.x, from.y, to.x, to.y, { layers = { "default" } })
    local distance = math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) + (hidden and 200 or 0)
    if distance < least then found, least = enemy, distance end
  end
  return found, least
end

---Runs one tick.
---@param t table
function bot.play(t)
  local ship = assert(world.find("ship"), "the ship was lost")
  local enemy, distance = nearest(ship)
  local dx, dy = 480 - ship.transform.x, 272 - ship.transform.y
  if enemy then t.move_mouse(enemy.transform.x, enemy.transform.y - 2) end
  if enemy and distance < 110 then
    dx, dy = ship.transform.x - enemy.transform.x, ship.transform.y - enemy.transform.y
  end
  local held = { left = dx < -20, right = dx > 20, up = dy < -20, down = dy > 20 }
  held.fire = math.abs(audio.beat_distance()) < 0.03
  for action, down in pairs(held) do (down and t.press or t.release)(action) end
  t.step()
end

return bot
