local journey = require("lib.journey")

local function reach(t, path)
  t.step_until(function() return scene.current() == path end)
  t.step(30)
end

test("the splash leads to the title, and the title to the first level", function(t)
  t.load("scenes/splash.json")
  reach(t, "scenes/title.json")
  t.screenshot("title")
  t.tap("key:Return")
  reach(t, journey.LEVELS[1])
  t.screenshot("first_level")
end)

test("Escape stops the level and its clock, and resumes it", function(t)
  t.load(journey.LEVELS[1])
  local hero = world.find("hero")
  t.press("right")
  t.step(10)
  t.tap("key:Escape")
  local x, seconds = hero.transform.x, journey.score().seconds
  t.step(60)
  t.equal({ scene.current(), hero.transform.x, journey.score().seconds }, { "scenes/pause.json", x, seconds })
  t.tap("key:Escape")
  t.step(5)
  t.ok(scene.current() == journey.LEVELS[1] and hero.transform.x > x)
  t.equal(audio.volume(), 1)
end)

test("resuming with the jump key does not jump", function(t)
  t.load(journey.LEVELS[1])
  t.step(5)
  t.tap("pause")
  t.press("key:Space")
  t.step(5)
  t.ok(scene.current() == journey.LEVELS[1] and world.find("hero").character.on_floor)
end)

test("the pause menu restarts the level, or quits to the title", function(t)
  for downs, path in ipairs({ journey.LEVELS[2], "scenes/title.json" }) do
    t.load(journey.LEVELS[2])
    local hero = world.find("hero")
    t.tap("pause")
    for _ = 1, downs do t.tap("down") end
    t.tap("confirm")
    reach(t, path)
    t.equal(hero.alive, false)
  end
end)

test("the last life ends the game, and trying again starts that level afresh", function(t)
  t.load(journey.LEVELS[3])
  journey.score().lives = 1
  t.press("right")
  reach(t, "scenes/game_over.json")
  t.release("right")
  t.tap("confirm")
  reach(t, journey.LEVELS[3])
  t.equal(journey.score().lives, journey.LIVES)
end)

test("the ending shows the score, and leads back to the title", function(t)
  journey.score().coins, journey.score().seconds = 123, 425
  t.load("scenes/ending.json")
  t.step(300)
  t.screenshot("ending")
  t.tap("confirm")
  reach(t, "scenes/title.json")
end)
