local bot = require("tests.support.bot")

local function clear_waves(t, count)
  local match = world.find("match")
  for _ = 1, 3600 * count do
    if match.wave > count then return match end
    bot.play(t)
  end
  error("wave " .. match.wave .. " was not cleared")
end

test("from the title, three waves are cleared through input alone", function(t)
  t.load("scenes/title.json")
  t.step(30)
  t.equal(audio.layer("lead"), 1)
  t.tap("key:Return")
  t.step(2)
  local match = clear_waves(t, 3)
  t.ok(match.score >= 6 * 3 * 100 + 6 * 50 + 2 * 450)
  t.ok(world.find("ship").lives > 0)
end)

test("enemies come round the walls, and never through them", function(t)
  t.load("scenes/arena.json")
  local ship, walls = world.find("ship"), world.find("walls").tilemap
  local enemy = world.spawn("prefabs/enemies/chaser.json", { transform = { x = 270, y = 144 } })
  t.ok(physics.raycast(270, 144, ship.transform.x, ship.transform.y, { layers = { "default" } }))
  t.step_until(function()
    if not enemy.alive then return true end
    t.equal(walls:tile(walls:cell_at(enemy.transform.x, enemy.transform.y)), nil)
  end)
  t.equal(ship.lives, 2)
end)

test("an idle ship is lost, the best score is kept, and the game can start again", function(t)
  t.load("scenes/arena.json")
  t.step_until(function() return world.find("result") end, 7200)
  local score = world.find("match").score
  t.equal(save.read("profile").best, score)
  t.equal(world.find("result").widget.text, "A new best: " .. score)
  t.tap("key:Return")
  t.step(2)
  t.equal(world.find("ship").lives, 3)
end)

test("two ships answer to their own players", function(t)
  t.load("scenes/title.json")
  t.click(world.find("duet"))
  t.step(2)
  local ships = world.tagged("ship")
  t.press("up", 1)
  t.press("down", 2)
  t.press("aim_left", 2)
  t.step(15)
  t.ok(ships[1].transform.y < 250 and ships[2].transform.y > 294)
  t.near(math.cos(ships[2].transform.rotation), -1)
  t.tap("fire", 2)
  t.equal(#world.tagged("shot"), 1)
  t.ok(world.tagged("shot")[1].body.vx < 0)
end)

test("pausing stops the arena", function(t)
  t.load("scenes/arena.json")
  local enemy = world.spawn("prefabs/enemies/darter.json", { transform = { x = 80, y = 80 } })
  t.tap("pause")
  local x = enemy.transform.x
  t.step(30)
  t.equal(enemy.transform.x, x)
  t.tap("pause")
  t.step(30)
  t.ok(enemy.transform.x ~= x)
end)

test("a button of the pause menu wins over Escape in the same tick", function(t)
  for downs, path in pairs({ [0] = "scenes/arena.json", [2] = "scenes/title.json" }) do
    t.load("scenes/arena.json")
    t.tap("pause")
    t.step()
    for _ = 1, downs do t.tap("ui_down") end
    t.press("key:Escape")
    t.tap("key:Return")
    t.release("key:Escape")
    t.step()
    t.equal(scene.current(), path)
  end
end)

test("the light can be turned off, and stays so", function(t)
  t.load("scenes/title.json")
  t.step()
  for _, key in ipairs({ "Down", "Down", "Right", "Right", "Right", "Right" }) do t.tap("key:" .. key) end
  t.equal(world.find("stage").lighting.enabled, false)
  t.load("scenes/arena.json")
  t.equal(world.find("stage").lighting.enabled, false)
end)
