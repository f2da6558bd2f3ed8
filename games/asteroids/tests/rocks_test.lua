local arena = require("tests.support.arena")

---@param p number[] Clockwise points.
---@return boolean
local function concave(p)
  for i = 1, #p, 2 do
    local j, k = (i + 1) % #p + 1, (i + 3) % #p + 1
    if (p[j] - p[i]) * (p[k + 1] - p[j + 1]) < (p[j + 1] - p[i + 1]) * (p[k] - p[j]) then return true end
  end
  return false
end

test("every rock is concave", function(t)
  arena.load(t)
  for i = 1, 300 do t.ok(concave(arena.rock(i % 3 + 1, 100, 100).collider.points)) end
end)

test("a rock splits twice, and its smaller pieces score more", function(t)
  local ship, referee = arena.load(t)
  ship:destroy()
  arena.rock(3, 480, 270)
  local sizes = {}
  while world.tagged("rock")[1] do
    local rock = world.tagged("rock")[1]
    table.insert(sizes, rock.size)
    arena.shoot(t, rock)
  end
  t.equal(sizes, { 3, 2, 2, 1, 1, 1, 1 })
  t.equal(referee.score, 20 + 2 * 50 + 4 * 100)
end)

test("rocks bounce off each other, keep their momentum, and tumble", function(t)
  arena.load(t)
  local big, small = arena.rock(3, 100, 100, 60), arena.rock(2, 250, 110, -60)
  local function momentum() return big.body.mass * big.body.vx + small.body.mass * small.body.vx end
  local before = momentum()
  t.step(70)
  t.ok(small.body.vx > 0 and math.abs(small.body.angular_velocity) > 0.01)
  t.near(momentum() / before, 1, 1e-3)
end)

test("a rock does not wrap into another, or hide along an edge", function(t)
  arena.load(t)
  local rock, blocker = arena.rock(3, 1015, 100, 60), arena.rock(3, 0, 100)
  t.step(30)
  t.ok(rock.transform.x > 1022)
  blocker:destroy()
  t.step(2)
  t.ok(rock.transform.x < -52)
  local hider = arena.rock(1, 500, -20)
  t.step_until(function() return hider.transform.y > 0 and hider.transform.y < 540 end, 120)
end)

test("a shot at any speed stops at the first rock on its way", function(t)
  for _, speed in ipairs({ 600, 6000, 60000 }) do
    arena.load(t)
    local far, near = arena.rock(1, 400, 100), arena.rock(1, 350, 100)
    world.spawn("prefabs/shot.json", { transform = { x = 20, y = 100 }, body = { vx = speed } })
    t.step(45)
    t.equal({ near.alive, far.alive }, { false, true })
  end
end)

test("a shot that wraps hits nothing in between", function(t)
  arena.load(t)
  local between, beyond = arena.rock(1, 480, 100), arena.rock(1, 60, 100)
  world.spawn("prefabs/shot.json", { transform = { x = 900, y = 100 }, body = { vx = 600 } })
  t.step(30)
  t.equal({ between.alive, beyond.alive }, { true, false })
end)
