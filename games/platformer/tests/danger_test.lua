local journey = require("lib.journey")
local yard = require("tests.support.yard")

local function enemy() return world.tagged("enemy")[1] end

test("a beetle turns at ledges, walls and spikes", function(t)
  yard.load(t, { "@#..b....^.b.#", "#########.####" })
  world.find("map").tilemap:set(7, 1, ".")
  local beetles = world.tagged("enemy")
  for _ = 1, 900 do
    t.step()
    t.ok(beetles[1].transform.x < 112 and beetles[2].transform.x > 160)
  end
  t.equal({ beetles[1].transform.y, beetles[2].transform.y }, { 11, 11 })
end)

test("a beetle's touch costs one heart, and then the hero is safe for a while", function(t)
  local hero = yard.load(t, { "", "#@.b..#", "#######" })
  t.step_until(function() return hero.health.hp < 3 end)
  t.step(80)
  t.equal(hero.health.hp, 2)
end)

test("a beetle can be shot or stomped on", function(t)
  yard.load(t, { "@....b", "######" })
  t.tap("shoot")
  t.step_until(function() return not enemy() end, 90)
  local hero = yard.load(t, { "#@#", "#.#", "#.#", "#b#", "###" })
  t.step_until(function() return hero.character.vy < 0 end, 60)
  t.equal({ enemy().defeated, hero.health.hp }, { true, 3 })
end)

test("a knight's shield stops arrows from the front only", function(t)
  for direction, hp in pairs({ [-1] = 2, [1] = 1 }) do
    yard.load(t, { "", "@....k......", "############" })
    enemy().direction = direction
    t.tap("shoot")
    t.step(20)
    t.equal(enemy().health.hp, hp)
  end
end)

test("a bat hangs until the hero is near, then comes down to be shot", function(t)
  local hero = yard.load(t, { ".........f", "", "", "@", "############" })
  t.step(60)
  t.equal(enemy().animation.clip, "hang")
  yard.hold(t, "right", 36)
  t.step_until(function() return math.abs(enemy().transform.y - hero.transform.y) < 4 end, 120)
  t.tap("shoot")
  t.step(10)
  t.ok(enemy().defeated)
end)

test("spikes hurt and throw the hero off", function(t)
  local hero = yard.load(t, { ".@", "", ".^", "###" })
  t.step_until(function() return hero.health.hp == 2 end, 60)
  t.ok(hero.character.vy < 0)
end)

test("water and pits cost a life, and the hero comes back at the checkpoint", function(t)
  for _, bottom in ipairs({ "#####~~~~~~~~", "#####" }) do
    game.state.score = nil
    local hero = yard.load(t, { "", "@.F", "#####", bottom })
    t.press("right")
    t.step_until(function() return hero.fsm.state == "dead" end)
    t.release("right")
    t.step_until(function() return hero.fsm.state == "walking" end)
    t.equal({ hero.transform.x, hero.health.hp, journey.score().lives }, { 40, 3, journey.LIVES - 1 })
  end
end)

test("the boss shuts his gate, and starts over if the hero falls", function(t)
  t.load("scenes/keep.json")
  local hero, boss, gate = world.find("hero"), world.find("boss"), world.find("hall gate")
  local open_y = gate.transform.y
  hero:teleport(gate.transform.x + 60, boss.transform.y)
  t.step(30)
  t.tap("shoot")
  t.step(60)
  t.ok(gate.transform.y > open_y and boss.health.hp < boss.health.max)
  t.step_until(function() return hero.fsm.state == "dead" end, 3000)
  t.step(180)
  t.equal({ gate.transform.y, boss.health.hp, world.tagged("orb") }, { open_y, boss.health.max, {} })
end)
