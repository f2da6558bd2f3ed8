local yard = require("tests.support.yard")

local FLAT = { "", "", "", "", "", ".@", "####################" }

local function jump_height(t, hero, held_ticks)
  local ground, highest = hero.transform.y, hero.transform.y
  t.press("jump")
  for tick = 1, 60 do
    t.step()
    if tick == held_ticks then t.release("jump") end
    highest = math.min(highest, hero.transform.y)
  end
  return ground - highest
end

test("the arrows, WASD and a pad all run and jump", function(t)
  for _, keys in ipairs({ { "key:Right", "key:Space" }, { "key:D", "key:Z" }, { "pad:leftx+", "pad:a" },
    { "pad:dpright", "pad:a" } }) do
    local hero = yard.load(t, FLAT)
    yard.hold(t, keys[1], 30)
    t.equal(hero.character.vx, hero.speed)
    t.tap(keys[2])
    t.equal(hero.character.on_floor, false)
  end
end)

test("a held jump clears three tiles, and a tap barely one", function(t)
  local hero = yard.load(t, FLAT)
  t.near(jump_height(t, hero, 50), 51, 2)
  t.near(jump_height(t, hero, 1), 14, 4)
end)

test("a jump works just after a ledge, and not long after", function(t)
  for ticks_late, jumps in pairs({ [4] = true, [10] = false }) do
    local hero = yard.load(t, { "", ".@", "###", "", "", "", "", "", "" })
    t.press("right")
    t.step_until(function() return not hero.character.on_floor end)
    t.release("right")
    t.step(ticks_late)
    t.tap("jump")
    t.equal(hero.character.vy < 0, jumps)
  end
end)

test("a jump pressed just before landing waits for it, and an early one is dropped", function(t)
  for height, jumps in pairs({ [12] = true, [50] = false }) do
    local hero = yard.load(t, { "@", "", "", "", "", "", "###" })
    t.step_until(function() return hero.transform.y > 88 - height end)
    t.press("jump")
    t.step_until(function() return hero.character.on_floor end)
    t.step(2)
    t.equal(hero.character.vy < 0, jumps)
    t.release("jump")
  end
end)

test("the hero runs over slopes without leaving the ground", function(t)
  local hero = yard.load(t, { "....<##34", ".@.<######>....", "###############" })
  t.press("right")
  for _ = 1, 105 do
    t.step()
    t.ok(hero.character.on_floor)
  end
  t.ok(hero.transform.x > 11 * 16)
end)

test("planks can be jumped through, and dropped through", function(t)
  local hero = yard.load(t, { "", "", "===", ".@", "###" })
  yard.hold(t, "jump", 60)
  t.equal(hero.transform.y, 24)
  t.press("down")
  t.step()
  t.tap("jump")
  t.step(40)
  t.equal(hero.transform.y, 56)
end)

test("a ladder goes up onto its top, holds the hero still, and goes down again", function(t)
  local hero = yard.load(t, { "", "#T#", ".H", ".H", ".H@", "###" })
  t.press("up")
  t.press("left")
  t.step_until(function() return hero.fsm.state == "climbing" end)
  t.release("left")
  t.step(20)
  t.release("up")
  t.step()
  local y = hero.transform.y
  t.step(30)
  t.equal(hero.transform.y, y)
  yard.hold(t, "up", 90)
  t.equal({ hero.transform.y, hero.fsm.state }, { 8, "walking" })
  yard.hold(t, "down", 90)
  t.equal({ hero.transform.y, hero.fsm.state }, { 72, "walking" })
end)

test("a moving platform carries the hero", function(t)
  local hero = yard.load(t, { ".@", "", "", "" }, {
    { prefab = "prefabs/platform.json", transform = { x = 24, y = 20 },
      properties = { dx = 64, dy = 16, seconds = 1 } },
  })
  t.step(58)
  t.near(hero.transform.x, 88, 0.1)
  t.near(hero.transform.y, 24, 0.1)
end)

test("a crate can be pushed into a gap", function(t)
  local hero = yard.load(t, { ".@.o......", "######.###", "##########" })
  yard.hold(t, "right", 110)
  local crate = world.tagged("crate")[1]
  t.near(crate.transform.x, 104, 1)
  t.near(crate.transform.y, 24, 0.1)
  t.ok(hero.transform.x > 112, "the hero walks on over it")
end)

test("a spring throws the hero seven tiles up", function(t)
  local hero = yard.load(t, { "", "", "", "", "", "", "", "", ".@s", "####" })
  t.press("right")
  t.step_until(function() return hero.character.vy < 0 end)
  t.step_until(function() return hero.character.vy >= 0 end)
  t.ok(hero.transform.y < 136 - 7 * 16)
end)
