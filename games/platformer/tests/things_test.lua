local journey = require("lib.journey")
local yard = require("tests.support.yard")

test("coins are counted, and fifty are a life", function(t)
  yard.load(t, { "@cc..", "#####" })
  journey.score().coins = 48
  yard.hold(t, "right", 28)
  t.step(40)
  t.equal({ journey.score().coins, journey.score().lives, #world.tagged("coin") }, { 50, journey.LIVES + 1, 0 })
end)

test("a block pays when hit from below, until it is empty", function(t)
  yard.load(t, { "", ".$", "", "", ".@", "###" })
  for _ = 1, 7 do
    yard.hold(t, "jump", 40)
    t.step()
  end
  t.equal(journey.score().coins, 5)
  t.equal(world.tagged("block")[1]:child("look").animation.clip, "empty")
end)

test("a block pays nothing from above or the side", function(t)
  yard.load(t, { ".@", "..?", ".?", "###" })
  t.step(20)
  yard.hold(t, "right", 30)
  t.equal(journey.score().coins, 0)
end)

test("a heart heals", function(t)
  local hero = yard.load(t, { "@h.", "###" })
  hero.health.hp = 1
  yard.hold(t, "right", 15)
  t.equal(hero.health.hp, 2)
end)

test("an arrow breaks one brick", function(t)
  yard.load(t, { "@...BB", "######" })
  t.tap("shoot")
  t.step(30)
  t.equal(world.find("map").tilemap.rows[1], ".....B")
  t.equal(world.tagged("arrow"), {})
end)

test("an arrow sticks in a wall, bears the hero, and goes in time", function(t)
  local hero = yard.load(t, { "..#", "..#", "..#", "..#", ".@#", "###" })
  yard.hold(t, "right", 10)
  t.tap("shoot")
  yard.hold(t, "jump", 60)
  local arrow = world.tagged("arrow")[1]
  t.equal(hero.character.floor, arrow)
  t.step(300)
  t.equal({ arrow.alive, hero.transform.y }, { false, 72 })
end)

test("an arrow glances off metal", function(t)
  yard.load(t, { "@..X", "####" })
  t.tap("shoot")
  t.step(15)
  t.equal(world.tagged("arrow"), {})
end)

test("a gate bars the way until its target is shot", function(t)
  local hero = yard.load(t, { "", "", ".@......", "########" }, {
    { prefab = "prefabs/target.json", transform = { x = 6, y = 40 }, properties = { gate = { ["$entity"] = "gate" } } },
    { name = "gate", prefab = "prefabs/gate.json", transform = { x = 56, y = 24 } },
  })
  yard.hold(t, "right", 30)
  t.equal(hero.transform.x, 45)
  t.tap("left")
  t.tap("shoot")
  t.step(70)
  yard.hold(t, "right", 30)
  t.ok(hero.transform.x > 70)
end)
