local Pilot = require("tests.support.pilot")
local journey = require("lib.journey")
local routes = require("tests.support.routes")

local LAST_X = 133 * 16

test("assets/demo.json is the pilot's way through the start of the first level", function(t)
  t.load(journey.LEVELS[1])
  local pilot, stretches = Pilot.new(t), {}
  function pilot.tick(_, held)
    local names = {}
    for action, down in pairs(held) do names[#names + 1] = down and action or nil end
    local last, text = stretches[#stretches], table.concat(names, " ")
    if pilot:x() < LAST_X and last and last.held == text then
      last.ticks = last.ticks + 1
    elseif pilot:x() < LAST_X then
      stretches[#stretches + 1] = { ticks = 1, held = text }
    end
    Pilot.tick(pilot, held)
  end
  routes.meadow(pilot)
  local same = pcall(t.equal, data.json("assets/demo.json"), stretches)
  if not same then
    print("[")
    for _, stretch in ipairs(stretches) do
      print(('  { "ticks": %d, "held": "%s" },'):format(stretch.ticks, stretch.held))
    end
    print("]")
  end
  t.ok(same, "the level or the hero has changed: put the list above in assets/demo.json")
end)

test("the demo plays behind the title time after time, unhurt and unscored", function(t)
  t.load("scenes/title.json")
  local count = world.count()
  t.press("left") -- The player's keys are for the menu alone.
  for _ = 1, 3 do
    local hero, furthest = world.find("hero"), 0
    t.step_until(function()
      if not hero.alive then return true end
      t.equal(hero.health.hp, hero.health.max)
      furthest = math.max(furthest, hero.transform.x)
    end, 3000)
    t.near(furthest, LAST_X, 16)
    t.equal(world.count(), count)
  end
  t.equal(game.state.score, nil)
end)
