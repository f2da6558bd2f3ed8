local build = require("lib.build")

local function speed(e) return math.sqrt(e.body.vx ^ 2 + e.body.vy ^ 2) end

test("equal boxes that meet with restitution 1 swap velocities", function(t)
  for _, fast in ipairs({ 3, 100, 700 }) do
    for _, fixed in ipairs({ false, true }) do
      t.load({})
      local bouncy = { restitution = 1 }
      local a = build.box(0, 0, 16, 16, { collider = bouncy, body = { vx = fast, fixed_rotation = fixed } })
      local b = build.box(18.3, 0, 16, 16, { collider = bouncy, body = { fixed_rotation = fixed } })
      t.step(60)
      t.near(speed(a), 0, 1e-6)
      t.near(b.body.vx, fast, 1e-6)
      t.near(b.body.angular_velocity, 0, 1e-6)
    end
  end
end)

test("overlapping bodies are pushed apart, and gain no speed", function(t)
  for _, make in ipairs({ function(x, more) return build.box(x, 0, 16, 16, more) end,
    function(x, more) return build.ball(x, 0, 8, more) end }) do
    for _, parting in ipairs({ 0, 5 }) do
      t.load({})
      local a = make(0, { collider = { restitution = 1 }, body = {} })
      local b = make(6, { body = { vx = parting } })
      t.step(90)
      t.ok(b.transform.x - a.transform.x > 15.99)
      t.near(speed(a), 0, 1e-6)
      t.near(speed(b), parting, 1e-6)
    end
  end
end)

test("a box inside a larger one leaves by the nearest side", function(t)
  build.box(50, 50, 100, 100)
  local small = build.box(7, 50, 10, 20, { body = {} })
  t.step(120)
  t.near(small.transform.x, 7 - 12, 0.01)
  t.near(small.transform.y, 50, 0.01)
end)

test("concentric circles separate", function(t)
  local a, b = build.ball(5, 5, 8, { body = {} }), build.ball(5, 5, 8, { body = {} })
  t.step(90)
  t.near(math.abs(a.transform.y - b.transform.y), 16, 0.01)
end)

test("each overlapping pair is reported exactly once, wherever it lies", function(t)
  local enters = 0
  for i = 0, 99 do
    local x, y, trigger = -3000 + i * 61.3, -40 + i * 0.8, i % 2 == 0
    build.box(x, y, 16, 16, build.spy({ collider = { trigger = trigger }, body = {} }, { any = function(_, name)
      enters = enters + (name:find("_enter") and 1 or 0)
    end }))
    build.box(x + 15.5, y + 3, 16, 16, { body = { fixed_rotation = true } })
  end
  t.step(30)
  t.equal(enters, 100)
end)

local function frictionless(collider)
  return function(x, y, body) return build.thing(x, y, collider, { collider = { friction = 0 }, body = body }) end
end

local SLIDERS = {}
for name, collider in pairs(build.shapes(12)) do SLIDERS[name] = frictionless(collider) end

for name, make in pairs(SLIDERS) do
  test("a frictionless " .. name .. " crosses 200 tiles at a constant speed", function(t)
    for _, vx in ipairs({ 47, 300, -1100 }) do
      t.load({ gravity = { 0, 900 } })
      build.map({ "", ("#"):rep(200) })
      local e = make(vx > 0 and 8 or 3192, 10, { vx = vx })
      for _ = 1, 3100 / math.abs(vx) * 60 // 1 do
        t.step()
        t.near(e.body.vx, vx, 1e-6)
        t.near(e.transform.y, 10, 0.05)
      end
    end
  end)

  test("a frictionless " .. name .. " slides down a tiled wall", function(t)
    local rows = {}
    for row = 1, 100 do rows[row] = ".#" end
    t.load({ gravity = { 900, 0 } })
    build.map(rows)
    local e = make(10, 8, { vy = 180 })
    for _ = 1, 500 do
      t.step()
      t.near(e.body.vy, 180, 1e-6)
      t.near(e.transform.x, 10, 0.05)
    end
  end)
end

test("a ball rolls down a slope of tiles with no bumps", function(t)
  local rows = {}
  for row = 1, 30 do rows[row] = ("#"):rep(row - 1) .. "L" end
  t.load({ gravity = { 0, 300 } })
  build.map(rows)
  local ball = build.ball(8 + 6 / math.sqrt(2), 8 - 6 / math.sqrt(2), 6, { body = {} })
  t.step(120)
  -- A disc that rolls gains two thirds of what sliding would.
  t.near(speed(ball), 300 * math.sqrt(0.5) * 2 * 2 / 3, 2)
  t.near(ball.body.vx, ball.body.vy, 0.1)
end)

test("a tiny fast body never gets beyond a thin wall", function(t)
  for _, shape in pairs(build.shapes(2)) do
    for _, bounce in ipairs({ 0, 1 }) do
      t.load({})
      build.box(500, 0, 1, 100000)
      local bullets = {}
      for i = 1, 100 do
        bullets[i] = build.thing(i * 1.67, i * 400 - 20000, shape, {
          collider = { restitution = bounce },
          body = { vx = 10000, vy = i % 5 * 100, angular_velocity = i % 3 * 9 },
        })
      end
      for _ = 1, 20 do
        t.step()
        for _, bullet in ipairs(bullets) do t.ok(bullet.transform.x < 499.5) end
      end
    end
  end
end)

test("a bouncing bullet stays inside a room of tiles", function(t)
  build.map({ "######", "#....#", "#./L.#", "######" })
  local bullet = build.ball(24, 20, 1, {
    collider = { restitution = 1, friction = 0 }, body = { vx = 9000, vy = 3700 },
  })
  for _ = 1, 600 do
    t.step()
    t.ok(bullet.transform.x > 16 and bullet.transform.x < 80 and bullet.transform.y > 16 and bullet.transform.y < 48)
  end
  t.near(speed(bullet), math.sqrt(9000 ^ 2 + 3700 ^ 2), 500)
end)

test("friction, drag, forces and impulses follow their formulas", function(t)
  t.load({ gravity = { 0, 900 } })
  build.box(0, 16, 2000, 16, { collider = { friction = 0.5 } })
  local slider = build.box(0, 0, 16, 16, { collider = { friction = 0.5 }, body = { vx = 150 } })
  local floater = world.spawn({ body = { vx = 100, drag = 2, gravity_scale = 0 } })
  local pushed = build.box(0, -500, 12, 12, { body = { mass = 2, gravity_scale = 0 } })
  pushed.body:apply_impulse(0, 48, 6, -500)
  pushed.body:apply_force(120, 0)
  t.step(60)
  t.near(slider.transform.x, 150 ^ 2 / (2 * 0.5 * 900), 0.5)
  t.near(floater.body.vx, 100 * math.exp(-2), 1e-9)
  t.near(pushed.body.vx, 1, 1e-9)
  t.near(pushed.body.vy, 24, 1e-9)
  t.near(pushed.body.angular_velocity, 6 * 48 / (2 * 24), 1e-9)
end)

test("a stack stands, and a tilted box topples flat", function(t)
  t.load({ gravity = { 0, 900 } })
  build.box(0, 8, 1000, 16)
  local top
  for i = 1, 8 do top = build.box(i % 2 * 0.5, 8 - i * 16, 16, 16, { body = {} }) end
  local tilted = build.box(200, -30, 16, 16, { transform = { rotation = 0.5 }, body = {} })
  t.step(600)
  t.near(top.transform.y, -120, 1)
  t.near(speed(top), 0, 0.5)
  t.near(tilted.transform.y, -8, 0.05)
  t.near(math.sin(2 * tilted.transform.rotation), 0, 0.01)
end)

test("a body rides a kinematic platform, however that is moved", function(t)
  t.load({ gravity = { 0, 900 } })
  local driven = build.box(0, 16, 200, 16, { body = { type = "kinematic", vx = 30, vy = -20 } })
  local written = build.box(1000, 16, 200, 16, { body = { type = "kinematic" } })
  written:tween(written.transform, { x = 1060, y = -24 }, 2)
  local riders = { build.box(0, 0, 16, 16, { body = {} }), build.box(1000, 0, 16, 16, { body = {} }) }
  t.step(110)
  for i, platform in ipairs({ driven, written }) do
    t.near(riders[i].transform.x, platform.transform.x, 2)
    t.near(riders[i].transform.y, platform.transform.y - 16, 0.1)
  end
end)

test("one-way floors let a body up and hold it from above", function(t)
  t.load({ gravity = { 0, 900 } })
  build.map({ "===" })
  local e = build.box(24, 40, 10, 10, { body = { vy = -350 } })
  t.step(120)
  t.near(e.transform.y, -5, 0.05)
end)

test("child colliders belong to the body, and a child body ignores its parent's motion", function(t)
  t.load({ gravity = { 0, 900 } })
  build.box(0, 108, 1000, 16)
  local table = world.spawn({ body = {}, children = {
    { transform = { x = -20, y = 10 }, collider = {} }, { transform = { x = 20, y = 10 }, collider = {} },
    { name = "fly", transform = { y = -50 }, body = { gravity_scale = 0 } },
  } })
  t.step(120)
  t.near(table.transform.y, 82, 0.05)
  t.near(table:child("fly").transform.world_y, -50)
end)

test("a ball flies past a corner that it does not touch", function(t)
  for phase = 0, 15 do
    t.load({})
    build.box(50, 12.5, 16, 16)
    local ball = build.ball(phase / 3, 0, 4, { collider = { restitution = 1 }, body = { vx = 300 } })
    t.step(20)
    t.equal({ ball.body.vx, ball.body.vy }, { 300, 0 })
  end
end)

test("a row of boxes is as smooth as one, to bounce off and to slide along", function(t)
  for phase = 0, 15 do
    for _, v in ipairs({ { 300, 60 }, { 200, 200 }, { 600, 0 } }) do
      t.load({ gravity = { 0, v[2] == 0 and 900 or 0 } })
      local function add_row() for i = 0, 40 do build.box(i * 16, 8, 16, 16) end end
      if phase % 2 == 0 then add_row() end
      local ball = build.ball(phase, v[2] == 0 and -4 or -10, 4, {
        collider = { restitution = v[2] == 0 and 0 or 1, friction = 0 }, body = { vx = v[1], vy = v[2] },
      })
      if phase % 2 == 1 then add_row() end
      t.step(40)
      t.near(ball.body.vx, v[1], 1e-6)
      t.near(ball.body.vy, -v[2], 0.01)
    end
  end
end)

test("nothing forces a body through a wall or a floor", function(t)
  for _, vx in ipairs({ 20, 60, 400 }) do
    t.load({})
    build.map({ "..#" })
    local small = build.box(20, 8, 6, 6, { body = {} })
    build.box(0, 8, 16, 16, { body = { type = "kinematic", vx = vx } })
    t.step(200)
    t.ok(small.transform.x < 32)
  end
  t.load({ gravity = { 0, 900 } })
  build.box(0, 0.5, 400, 1)
  local light = build.box(0, -4, 8, 8, { body = {} })
  build.box(0, -100, 32, 32, { body = { mass = 1000 } })
  t.step(200)
  t.ok(light.transform.y < 0)
end)

test("a fast kinematic body hits a resting one", function(t)
  for phase = 0, 19 do
    t.load({})
    local ball = build.ball(100 + phase * 2.5, 0, 3, { body = {} })
    local beside = build.ball(100, 14, 3, { body = {} })
    local paddle = build.box(0, 0, 6, 20, { body = { type = "kinematic", vx = 3000 } })
    t.step(6)
    t.ok(ball.transform.x > paddle.transform.x)
    t.equal(speed(beside), 0)
  end
end)

test("a body on a character, or a polygon of too many points, is an error", function(t)
  t.load({})
  t.fails(function() world.spawn({ character = {} }):add("body") end, "a body or a character, not both")
  local points = {}
  for i = 1, 1025 do points[i] = { i, i * i } end
  t.fails(function() build.thing(0, 0, { shape = "polygon", points = points }) end, "the limit of 1024")
end)

test("a body that was destroyed in this tick still has a centre of mass", function(t)
  t.load({})
  local e = build.box(30, 40, 8, 8, { body = {} })
  local body = e.body
  e:destroy()
  t.equal({ body:center_of_mass() }, { 30, 40 })
end)
