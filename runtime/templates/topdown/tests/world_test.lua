-- `engine-run test` plays each of these in a fresh game, with no window.

---@param t engine.Test
---@return Hero, Hud, Camera
local function start(t)
  t.load("scenes/world.json")
  local hero = world.find("hero") --[[@as Hero]]
  local hud = world.find("hud") --[[@as Hud]]
  local camera = world.find("camera") --[[@as Camera]]
  return hero, hud, camera
end

-- Holds a direction until the hero is in a column or a row, counted in cells across the whole world.
---@param t engine.Test
---@param direction "left"|"right"|"up"|"down"
---@param cell integer
local function walk(t, direction, cell)
  local transform = world.find("hero").transform
  local axis = (direction == "left" or direction == "right") and "x" or "y"
  t.press(direction)
  t.step_until(function() return math.abs(transform[axis] - (cell + 0.5) * 16) < 1 end)
  t.release(direction)
end

---@param t engine.Test
---@param direction string
local function push(t, direction)
  t.press(direction)
  t.step(150)
  t.release(direction)
end

test("walls and water stop the hero", function(t)
  local hero = start(t)
  push(t, "left")
  t.near(hero.transform.x, 16 + 5, 0.1)
  walk(t, "right", 10)
  push(t, "down")
  t.near(hero.transform.y, 20 * 16 - 7, 0.1)
end)

test("walking into a coin collects it", function(t)
  local _, hud = start(t)
  walk(t, "right", 12)
  walk(t, "up", 17)
  t.step(30)
  t.equal({ hud.coins, #world.tagged("coin") }, { 1, hud.total - 1 })
end)

test("a sign shows its words while the hero is near", function(t)
  local _, hud = start(t)
  walk(t, "right", 5)
  walk(t, "up", 18)
  t.ok(hud.words and hud.words:find("Welcome"))
  walk(t, "right", 8)
  t.equal(hud.words, nil)
end)

test("the view moves on to the next room, where the door is shut", function(t)
  local _, _, camera = start(t)
  t.equal(camera.room.name, "Garden")
  walk(t, "right", 25)
  push(t, "up")
  t.equal(camera.room.name, "Pond")
  t.near(view.bounds(), 320, 0.1)
end)

test("the switch opens the door, and the treasure can be reached", function(t)
  local _, hud, camera = start(t)
  walk(t, "right", 26); walk(t, "down", 21); walk(t, "right", 28); walk(t, "down", 22)
  walk(t, "right", 32); walk(t, "up", 18)
  walk(t, "down", 22); walk(t, "left", 28); walk(t, "up", 21); walk(t, "left", 26)
  walk(t, "up", 9); walk(t, "right", 33)
  push(t, "up")
  t.equal({ camera.room.name, hud.words }, { "Shrine", "You found the treasure!" })
end)
