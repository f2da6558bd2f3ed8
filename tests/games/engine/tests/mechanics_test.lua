-- Bodies against closed forms.
local build = require("lib.build")

local function momentum(bodies)
  local x, y, about_origin, energy = 0, 0, 0, 0
  for _, e in ipairs(bodies) do
    local b, cx, cy = e.body, e.body:center_of_mass()
    x, y = x + b.mass * b.vx, y + b.mass * b.vy
    about_origin = about_origin + b.mass * (cx * b.vy - cy * b.vx) + b:inertia() * b.angular_velocity
    energy = energy + b.mass * (b.vx ^ 2 + b.vy ^ 2) / 2 + b:inertia() * b.angular_velocity ^ 2 / 2
  end
  return x, y, about_origin, energy
end

test("a free body falls as g t² / 2, to within half a substep", function(t)
  t.load({ gravity = { 0, 320 } })
  local e = build.ball(0, 0, 4, { body = { vx = 10 } })
  t.step(120)
  t.near(e.body.vy, 640, 1e-9)
  t.near(e.transform.x, 20, 1e-9)
  t.near(e.transform.y, 640 + 640 / 240 / 2, 1e-9)
end)

test("mass, centre and inertia follow from the shapes", function(t)
  local function weigh(collider, more)
    collider.density = 2
    local b = build.thing(0, 0, collider, { body = {}, transform = more }).body
    return b.mass / 2, b:inertia() / 2, b:center_of_mass()
  end
  local function check(found, area, inertia, x, y)
    for i, wanted in ipairs({ area, inertia, x or 0, y or 0 }) do t.near(found[i], wanted, 1e-6) end
  end
  check({ weigh({ width = 6, height = 4 }) }, 24, 24 * 52 / 12)
  check({ weigh({ width = 6, height = 4 }, { scale_x = -2 }) }, 48, 48 * 160 / 12)
  check({ weigh({ shape = "circle", radius = 3 }) }, 9 * math.pi, 81 * math.pi / 2)
  check({ weigh({ shape = "capsule", width = 10, height = 4 }) }, 24 + 4 * math.pi, 104 + 44 * math.pi + 64)
  check({ weigh({ shape = "polygon", points = { 0, 0, 6, 0, 0, 3 } }) }, 9, 9 * 45 / 18, 2, 1)
  check({ weigh({ shape = "polygon", points = { 0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2 } }) }, 3, 11 / 6, 5 / 6, 5 / 6)
  local hammer = world.spawn({ body = {}, children = {
    { collider = { width = 2, height = 2, density = 1 } },
    { transform = { x = 8 }, collider = { width = 2, height = 2, density = 3 } },
  } }).body
  check({ hammer.mass, hammer:inertia(), hammer:center_of_mass() }, 16, 16 * 8 / 12 + 4 * 36 + 12 * 4, 6, 0)
end)

for name, shape in pairs(build.shapes(16)) do
  test("an impact with a " .. name .. " keeps momentum, and energy as restitution says", function(t)
    for round = 1, 12 do
      t.load({})
      local skin = { restitution = round % 2, friction = 0 }
      local bodies = {
        build.thing(0, 0, shape, { transform = { rotation = round }, collider = skin, body = { mass = 3 } }),
        build.ball(-40, round - 6.5, 5, { collider = skin, body = { vx = 60 + round * 20 } }),
      }
      local before = { momentum(bodies) }
      t.step(50)
      local after = { momentum(bodies) }
      t.ok(bodies[1].body.vx > 1)
      t.near(after[1], before[1], 1e-3)
      t.near(after[2], before[2], 1e-3)
      t.near(after[3], before[3], before[1] * before[1] / 60) -- A blow lands within a tick's travel of its place.
      t.ok(after[4] < before[4] * 1.001, "kept " .. after[4] / before[4] .. " in round " .. round)
      t.ok(after[4] > before[4] * (skin.restitution == 1 and name ~= "concave" and 0.97 or 0.24),
        "kept " .. after[4] / before[4])
    end
  end)

  test("two of a " .. name .. " on one spot part with no speed", function(t)
    local a = build.thing(5, 5, shape, { body = {} })
    local b = build.thing(name == "concave" and 18 or 5, 5, shape, { body = {} })
    t.step(120)
    t.ok(math.sqrt((a.transform.x - b.transform.x) ^ 2 + (a.transform.y - b.transform.y) ^ 2) > 15.9)
    t.near(select(4, momentum({ a, b })), 0, 0.01)
  end)

  test("each two of a " .. name .. " that overlap by half a pixel are reported once, wherever they lie", function(t)
    local enters, parting = 0, {}
    local hooks = { any = function(_, callback) enters = enters + (callback:find("_enter") and 1 or 0) end }
    for i = 0, 99 do
      local x, y = -3000 + i * 61.3, -40 + i * 0.8
      build.thing(x, y, shape, build.spy({ collider = { trigger = i % 2 == 0 }, body = {} }, hooks))
      parting[i] = build.thing(x + 15.5, y, shape, { body = { fixed_rotation = true, vx = i % 3 } })
    end
    t.step(30)
    t.equal(enters, 100)
    for i = 0, 99 do t.near(parting[i].body.vx, i % 3, 0.01) end
  end)

  test("two of a " .. name .. " that meet head on with restitution 1 swap velocities", function(t)
    local skin = { restitution = 1 }
    local a = build.thing(0, 0, shape, { collider = skin, body = { vx = 100, fixed_rotation = true } })
    local b = build.thing(30.3, 0, shape, { collider = skin, body = { fixed_rotation = true } })
    t.step(60)
    t.near(a.body.vx, 0, 1e-3)
    t.near(b.body.vx, 100, 1e-3)
  end)

  test("a " .. name .. " enters and exits once, and its impulse is what stopped it", function(t)
    local heard = {}
    local wall = build.box(40, 0, 10, 100)
    local e = build.thing(0, 0, shape, build.spy({ body = { vx = 100, mass = 2, fixed_rotation = true } }, {
      on_collision_enter = function(_, other, contact)
        table.insert(heard, { other, math.floor(contact.impulse + 0.5) })
      end,
      on_collision_exit = function(_, other) table.insert(heard, { other }) end,
    }))
    t.step(100)
    t.near(e.transform.x, 27, 0.01)
    e.body.vx = -50
    t.step(10)
    t.equal(heard, { { wall, 200 }, { wall } })
  end)

  test("a continuous " .. name .. " hits a thin body at any speed, and misses one beside its way", function(t)
    for i = 1, 30 do
      t.load({})
      local plate = build.box(500 + i * 7, 0, 1, 40, { body = { fixed_rotation = true } })
      local beside = build.box(300, 11, 4, 4, { body = {} })
      local shot = build.thing(0, 0, shape, { body = { vx = 20000, continuous = true, fixed_rotation = true } })
      t.step(3)
      t.ok(shot.transform.x < plate.transform.x)
      t.near(plate.body.vx, 10000, 20)
      t.equal(beside.body.vx, 0)
    end
  end)

  test("a " .. name .. " passes up through a one-way collider and rests on it", function(t)
    t.load({ gravity = { 0, 900 } })
    build.box(0, 2, 100, 4, { collider = { one_way = true } })
    local e = build.thing(0, 40, shape, { body = { vy = -380 } })
    t.step(120)
    t.near(e.transform.y, -8, 0.05)
  end)
end

test("a box slips just past the angle whose tangent is the friction", function(t)
  for _, friction in ipairs({ 0.2, 0.6 }) do
    for _, more in ipairs({ -0.01, 0.01 }) do
      local angle = math.atan(friction) + more
      t.load({ gravity = { 0, 320 } })
      build.box(0, 0, 4000, 16, { transform = { rotation = angle }, collider = { friction = friction } })
      local box = build.box(12 * math.sin(angle), -12 * math.cos(angle), 32, 8, {
        transform = { rotation = angle }, collider = { friction = friction }, body = { can_sleep = false },
      })
      t.step(240)
      local pull = math.max(0, 320 * (math.sin(angle) - friction * math.cos(angle)))
      t.near(box.body.vx / math.cos(angle), pull * 4, 0.2)
    end
  end
end)

test("a disc that is thrown without spin rolls on at two thirds of its speed", function(t)
  t.load({ gravity = { 0, 320 } })
  build.box(0, 8, 4000, 16)
  local disc = build.ball(0, -8, 8, { body = { vx = 150 } })
  t.step(120)
  t.near(disc.body.vx, 100, 0.2)
  t.near(disc.body.angular_velocity, 100 / 8, 0.05)
end)

test("conveyors of colliders and of tiles bring a box to their speed", function(t)
  t.load({ gravity = { 0, 900 } })
  build.box(0, 8, 1000, 16, { collider = { surface_speed = -0.5 } })
  world.spawn({ transform = { x = 1000 }, tilemap = { rows = { (">"):rep(40) },
    tileset = { tile_size = 16, tiles = { [">"] = { collision = "solid", surface_speed = 80 } } } } })
  local slow, fast = build.box(0, -8, 16, 16, { body = {} }), build.box(1020, -8, 16, 16, { body = {} })
  t.step(180)
  t.near(slow.body.vx, -0.5, 1e-3)
  t.near(fast.body.vx, 80, 0.01)
end)

test("a ball stays in a concave cup, and crosses its seams smoothly", function(t)
  t.load({ gravity = { 0, 900 } })
  build.thing(0, 0, { shape = "polygon", friction = 0,
    points = { -100, -50, -90, -50, -90, 0, -30, 0, 30, 0, 90, 0, 90, -50, 100, -50, 100, 20, 0, 5, -100, 20 } })
  local box = build.box(-70, -4, 8, 8, { body = { vx = 100 } })
  for _ = 1, 90 do
    t.step()
    t.near(box.body.vx, 100, 1e-3)
  end
  t.step(60)
  t.near(box.transform.x, 86, 0.05)
end)

test("a plank bears more balls than there are colours, a billion pixels out", function(t)
  t.load({ gravity = { 0, 320 } })
  build.box(1e9, 1e9 + 8, 2000, 16)
  build.box(1e9, 1e9 - 4, 1000, 8, { body = { mass = 30 } })
  local balls = {}
  for i = 1, 60 do balls[i] = build.ball(1e9 - 480 + i * 15, 1e9 - 20, 6, { body = {} }) end
  t.step(120)
  for _, ball in ipairs(balls) do t.near(ball.transform.y, 1e9 - 14, 0.1) end
end)

test("more substeps hold a taller column", function(t)
  t.load({ gravity = { 0, 900 } })
  physics.substeps(12)
  build.box(0, 8, 1000, 16)
  local top
  for i = 1, 16 do top = build.box(i % 2 * 0.5, 8 - i * 16, 16, 16, { body = { can_sleep = false } }) end
  t.step(900)
  t.near(top.transform.y, 8 - 16 * 16, 1)
end)

test("faulty shapes and masses are refused", function(t)
  t.fails(function() build.thing(0, 0, { shape = "polygon" }) end, "needs 'points'")
  t.fails(function() build.thing(0, 0, { shape = "polygon", points = { 0, 0, 9, 9, 9, 0, 0, 9 } }) end,
    "crosses itself")
  t.fails(function() build.thing(0, 0, { shape = "polygon", points = { 0, 0, 1, 1, 2, 2 } }) end, "no area")
  t.fails(function() build.ball(0, 0, 1, { body = { mass = 0 } }) end, "mass")
end)

test("a wheel that a script turns carries a box as one with a spin does", function(t)
  t.load({ gravity = { 0, 900 } })
  local written = build.ball(0, 50, 50, { body = { type = "kinematic" } })
  build.ball(500, 50, 50, { body = { type = "kinematic", angular_velocity = 0.3 } })
  local boxes = { build.box(0, -4, 16, 8, { body = {} }), build.box(500, -4, 16, 8, { body = {} }) }
  for _ = 1, 30 do
    written.transform.rotation = written.transform.rotation + 0.005
    t.step()
  end
  t.ok(boxes[1].transform.x > 5)
  t.near(boxes[1].transform.x, boxes[2].transform.x - 500, 0.5)
end)

test("concave rocks that bounce off each other gain no energy to speak of", function(t)
  local rock = { shape = "polygon", restitution = 1, friction = 0,
    points = { -20, -20, 20, -20, 5, 0, 20, 20, -20, 20 } }
  for degrees = 0, 357, 7 do
    t.load({})
    local rocks = {
      build.thing(0, 0, rock, { body = { vx = 60 } }),
      build.thing(70, 0, rock, { transform = { rotation = math.rad(degrees) },
        body = { vx = -60, angular_velocity = 1 } }),
    }
    local before = select(4, momentum(rocks))
    t.step(60)
    t.ok(select(4, momentum(rocks)) < before * 1.02, degrees .. ": " .. select(4, momentum(rocks)) / before)
  end
end)
