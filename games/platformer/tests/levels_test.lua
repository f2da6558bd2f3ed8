local Pilot = require("tests.support.pilot")
local journey = require("lib.journey")
local routes = require("tests.support.routes")

local function play(t, path)
  local pilot, start = Pilot.new(t), game.time
  routes[path:match("(%a+)%.json")](pilot)
  t.equal(pilot.hero.fsm.state, "cheering")
  print(("%s: %.0f seconds, at most %d draw calls"):format(path, game.time - start, pilot.most_draw_calls))
  t.ok(pilot.most_draw_calls <= 4, "too many draw calls")
  t.step_until(function() return scene.current() ~= path end)
end

for number, path in ipairs(journey.LEVELS) do
  test(path .. " can be finished through input alone", function(t)
    t.load(path)
    play(t, path)
    t.equal(scene.current(), journey.LEVELS[number + 1] or "scenes/ending.json")
  end)
end

test("the whole game, from the splash to the ending", function(t)
  t.load("scenes/splash.json")
  t.step_until(function() return scene.current() == "scenes/title.json" end)
  t.step(300)
  t.tap("ui_accept")
  for _, path in ipairs(journey.LEVELS) do
    t.step_until(function() return scene.current() == path end)
    play(t, path)
  end
  t.step(120)
  t.equal(scene.current(), "scenes/ending.json")
end)
