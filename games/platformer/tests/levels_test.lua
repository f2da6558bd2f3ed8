local Pilot = require("tests.support.pilot")
local journey = require("lib.journey")
local routes = require("tests.support.routes")

local function play(t, path)
  local pilot = Pilot.new(t)
  routes[path:match("(%a+)%.json")](pilot)
  t.equal(pilot.hero.mode, "cheering")
  print(("%s: %.0f seconds, at most %d draw calls"):format(path, game.time, pilot.most_draw_calls))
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
