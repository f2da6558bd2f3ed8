-- `engine-run test` plays each of these in a fresh game, with no window.

---@param t engine.Test
---@return Hero
local function start(t)
  t.load("scenes/level.json")
  local hero = world.find("hero") --[[@as Hero]]
  t.step_until(function() return hero.character.on_floor end)
  return hero
end

test("running into a coin collects it", function(t)
  start(t)
  local score = world.find("score") --[[@as Score]]
  t.press("right")
  t.step_until(function() return score.coins == 1 end)
  t.step(30)
  t.equal(#world.tagged("coin"), score.total - 1)
end)

test("the hero jumps up through a plank and stands on it", function(t)
  local hero = start(t)
  hero:teleport(world.find("map").tilemap:cell_center(8, 9))
  t.step(2)
  t.press("jump")
  t.step(60)
  t.near(hero.transform.y, 7 * 16 - 8, 0.1)
end)

test("spikes and pits send the hero back to the start", function(t)
  local hero = start(t)
  for _, col in ipairs({ 18, 23 }) do
    hero:teleport(world.find("map").tilemap:cell_center(col, 8))
    t.step_until(function() return hero.transform.x == hero.home_x end)
  end
end)

test("the flag can be reached", function(t)
  local hero = start(t)
  t.press("right")
  for _, x in ipairs({ 185, 282, 352, 455, 508 }) do
    t.step_until(function() return hero.transform.x >= x and hero.character.on_floor end)
    t.press("jump")
    t.step(20)
    t.release("jump")
    t.step()
  end
  t.step_until(function() return world.find("banner") end)
end)
