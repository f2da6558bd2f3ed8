local arena = require("tests.support.arena")

test("thrust speeds the ship along its nose, and it coasts on while it turns", function(t)
  local ship = arena.load(t)
  t.press("key:Up")
  t.step(30)
  t.release("key:Up")
  t.near(ship.body.vy, -143, 3)
  t.press("key:Right")
  t.step(30)
  t.near(ship.transform.rotation, -math.pi / 2 + ship.turn_speed / 2, 1e-3)
  t.near(ship.body.vx, 0, 0.01)
  t.near(ship.body.vy, -106, 3)
end)

test("a pad turns, thrusts and fires", function(t)
  local ship = arena.load(t)
  for _, control in ipairs({ "pad:leftx-", "pad:b", "pad:a" }) do t.press(control) end
  t.step(10)
  t.ok(ship.transform.rotation < -2 and ship.body.vy < -20 and world.find("shot"))
end)

test("the ship wraps at every edge, from out of sight to out of sight", function(t)
  for _, way in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
    local ship = arena.load(t)
    ship:add("body", { vx = way[1] * 400, vy = way[2] * 400, drag = 0 })
    local function progress() return (ship.transform.x - 480) * way[1] + (ship.transform.y - 270) * way[2] end
    local hidden, farthest = (way[1] ~= 0 and 480 or 270) + ship.radius, 0
    t.step_until(function()
      farthest = math.max(farthest, progress())
      return progress() < 0
    end, 90)
    t.ok(farthest > hidden and progress() < -hidden)
    t.near(ship.body.vx * way[1] + ship.body.vy * way[2], 400, 0.01)
  end
end)

test("a crash costs a life, and the next ship waits for room", function(t)
  local ship, referee = arena.load(t)
  arena.rock(1, 440, 270, 200)
  t.step_until(function() return not ship.alive end, 30)
  t.equal(referee.lives, 2)
  local blocker = arena.rock(3, 480, 270)
  t.step(400)
  t.equal(world.find("ship"), nil)
  blocker:destroy()
  t.step(2)
  t.ok(world.find("ship").shield_seconds > 2)
end)

test("a shield turns a rock away, and then runs out", function(t)
  local ship, referee = arena.load(t)
  ship.shield_seconds = 1
  local rock = arena.rock(2, 420, 270, 100)
  t.step(61)
  t.ok(ship.alive and rock.alive and ship.body.vx > 0)
  t.equal({ referee.lives, ship.shield_seconds }, { 3, 0 })
end)

test("every 10,000 points earn one life", function(t)
  local _, referee = arena.load(t)
  referee.score = 9950
  arena.shoot(t, arena.rock(1, 100, 100))
  t.equal(referee.lives, 4)
  arena.shoot(t, arena.rock(1, 100, 100))
  t.equal(referee.lives, 4)
end)
