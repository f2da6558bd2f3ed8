-- Plays by input alone: it turns to where the nearest target is going to be, and fires.
local bot = {}

---@param ship Entity
---@return number? angle From the ship's nose.
local function bearing(ship)
  local targets, nearest, angle = world.tagged("rock"), math.huge, nil
  targets[#targets + 1] = world.find("saucer")
  for _, target in ipairs(targets) do
    local dx, dy = target.transform.x - ship.transform.x, target.transform.y - ship.transform.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance < nearest then
      local flight = distance / ship.shot_speed
      nearest, angle = distance, math.atan(dy + target.body.vy * flight, dx + target.body.vx * flight)
    end
  end
  return angle and (angle - ship.transform.rotation + math.pi) % (2 * math.pi) - math.pi
end

---Sets the controls for the next tick.
---@param t table
function bot.steer(t)
  local ship = world.find("ship")
  local off = ship and bearing(ship)
  local held = {
    left = off and off < -0.04, right = off and off > 0.04, fire = off and math.abs(off) < 0.15 and game.tick % 8 < 4,
  }
  for _, action in ipairs({ "left", "right", "fire" }) do
    (held[action] and t.press or t.release)(action)
  end
end

return bot
