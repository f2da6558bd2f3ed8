local arena = require("tests.support.arena")

test("a saucer crosses the view either way, and leaves", function(t)
  for direction = -1, 1, 2 do
    arena.load(t):destroy()
    local saucer = world.spawn("prefabs/saucer.json", { properties = { direction = direction } })
    local from, to = saucer.transform.x, nil
    t.step_until(function()
      if not saucer.alive then return true end
      to = saucer.transform.x
      t.ok(saucer.transform.y > 0 and saucer.transform.y < 540)
    end)
    t.ok((to - from) * direction > 960)
  end
end)

test("a saucer shoots the ship", function(t)
  local ship, referee = arena.load(t)
  world.spawn("prefabs/saucer.json", { properties = { spread = 0 } })
  t.step_until(function() return not ship.alive end, 200)
  t.equal({ referee.lives, referee.score }, { 2, 0 })
end)

test("a saucer is worth 500, and a rock that it breaks nothing", function(t)
  local _, referee = arena.load(t)
  local saucer, rock = world.spawn("prefabs/saucer.json"), arena.rock(1, 800, 100)
  world.spawn("prefabs/bolt.json", { transform = { x = 760, y = 100 }, body = { vx = 250 } })
  t.step(30)
  arena.shoot(t, saucer)
  t.equal({ rock.alive, referee.score }, { false, 500 })
end)
