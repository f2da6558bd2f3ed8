-- A game with no waves, for tests that place their own rocks.
local rocks = require("lib.rocks")

local arena = {}

---@param t table
---@return Entity ship With its shield down, in the middle and pointing up.
---@return Lives|Score referee
function arena.load(t)
  t.load({ entities = {
    { name = "camera", transform = { x = 480, y = 270 }, camera = {} },
    { name = "referee", scripts = { "scripts/score.lua", "scripts/lives.lua" } },
  } })
  local ship = world.find("ship")
  ship.shield_seconds = 0
  return ship, world.find("referee")
end

---@param size integer
---@param x number
---@param y number
---@param vx? number
---@return Rock rock That does not spin.
function arena.rock(size, x, y, vx)
  local rock = rocks.spawn(size, x, y, 0)
  rock:add("body", { vx = vx or 0, vy = 0, angular_velocity = 0 })
  return rock
end

---Sends a shot at the middle of a target, from close by.
---@param t table
---@param target Entity
function arena.shoot(t, target)
  world.spawn("prefabs/shot.json", {
    transform = { x = target.transform.x - 4, y = target.transform.y }, body = { vx = 240 },
  })
  t.step_until(function() return not target.alive end, 5)
end

return arena
