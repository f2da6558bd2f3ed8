local build = require("lib.build")

local function load(t) t.load({ gravity = { 0, 320 } }) end

local function bob(x, y, joint, body)
  return build.ball(x, y, 2, { body = body or {}, joint = joint })
end

local function distance(e, x, y) return math.sqrt((e.transform.x - x) ^ 2 + (e.transform.y - y) ^ 2) end

-- The seconds between the times at which `read` rises through 0, over five swings.
local function period(t, read)
  local times, last = {}, read()
  for tick = 1, 3000 do
    t.step()
    local now = read()
    if last < 0 and now >= 0 then table.insert(times, (tick - now / (now - last)) / 60) end
    if #times == 6 then return (times[6] - times[1]) / 5 end
    last = now
  end
end

test("a pendulum swings in 2π √(L / g), on a rod, a rope or a hinge", function(t)
  local x, y = 100 * math.sin(0.1), 100 * math.cos(0.1)
  for _, joint in ipairs({ { type = "distance", to_x = 0, to_y = 0 }, { type = "rope", to_x = 0, to_y = 0 },
    { type = "hinge", anchor_x = -x, anchor_y = -y } }) do
    load(t)
    local e = bob(x, y, joint)
    t.near(period(t, function() return e.transform.x end), 2 * math.pi * math.sqrt(100 / 320) * (1 + 0.01 / 16), 0.002)
    t.near(distance(e, 0, 0), 100, 0.05)
    t.near(e.joint.force, 320, 5)
  end
end)

test("a spring has its frequency, and swings for ever unless it is damped", function(t)
  for _, frequency in ipairs({ 0.5, 3 }) do
    t.load({})
    local e = bob(110, 0, { type = "spring", to_x = 0, to_y = 0, length = 100, frequency = frequency, damping = 0 },
      { mass = 7 })
    t.near(period(t, function() return e.transform.x - 100 end), 1 / frequency, 0.002)
    t.near(math.sqrt((e.transform.x - 100) ^ 2 + (e.body.vx / (2 * math.pi * frequency)) ^ 2), 10, 0.3)
    e.joint.damping = 1
    t.step(300)
    t.near(e.transform.x, 100, 0.5)
  end
end)

test("a rope is slack until it is at its length", function(t)
  load(t)
  local e = bob(0, 10, { type = "rope", to_x = 0, to_y = 0, length = 50 })
  t.step(15)
  t.near(e.body.vy, 80, 1e-3)
  t.step(60)
  t.near(e.transform.y, 50, 0.05)
end)

test("a hinge keeps to its limits, and its motor lifts only what its torque can", function(t)
  load(t)
  local arm = build.box(20, 0, 40, 4, { body = {}, joint = { anchor_x = -20, min = "-30deg", max = "45deg" } })
  t.step(90)
  t.near(arm.joint.position, math.pi / 4, 0.002)
  arm.joint.motor_speed, arm.joint.max_force = -0.5, 320 * 20 * 0.65
  t.step(60)
  t.near(arm.joint.position, math.pi / 4, 0.002)
  arm.joint.max_force = 320 * 20 * 1.1
  t.step(60)
  t.near(arm.body.angular_velocity, -0.5, 0.005)
  t.step(200)
  t.near(arm.joint.position, -math.pi / 6, 0.002)
  local x, y, to_x, to_y = arm.joint:anchors()
  t.near(math.abs(x - to_x) + math.abs(y - to_y) + math.abs(to_x), 0, 0.05)
end)

test("a slider moves only along its axis, between its limits, and has a motor", function(t)
  load(t)
  local e = build.box(0, 0, 10, 10, { body = { angular_velocity = 3 },
    joint = { type = "slider", axis = "30deg", min = -5, max = 100 } })
  t.step(30)
  t.near(e.joint.position, 160 * 0.25 / 2, 0.3)
  t.step(120)
  t.near(e.transform.x, 100 * math.cos(math.pi / 6), 0.05)
  t.near(e.transform.y, 50, 0.05)
  t.near(e.transform.rotation, 0, 1e-3)
  e.joint.motor_speed, e.joint.max_force = -60, 1e5
  t.step(60)
  t.near(e.joint.position, 40, 0.5)
  t.step(60)
  t.near(e.joint.position, -5, 1)
end)

test("welded bodies move as one, keep their momentum and do not collide", function(t)
  local a = build.box(0, 0, 16, 16, { body = { vy = 30 } })
  local b = build.box(10, 0, 16, 16, { body = { mass = 2 }, joint = { type = "weld", to = a } })
  t.step(200)
  t.near(distance(a, b.transform.x, b.transform.y), 10, 0.01)
  t.near(a.transform.rotation, b.transform.rotation, 1e-3)
  t.near(a.body.vy + 2 * b.body.vy, 30, 0.01)
  t.near(a.body.angular_velocity, -30 * 20 / 3 / (128 + 200 / 3), 0.01)
end)

test("a car on sprung wheels drives at the speed of their rims", function(t)
  load(t)
  build.box(0, 18, 4000, 16, { collider = { friction = 1 } })
  local car = build.box(0, -8, 50, 10, { body = { mass = 4 } })
  local wheels = {}
  for i, x in ipairs({ -18, 18 }) do
    wheels[i] = build.ball(x, 2, 8, { body = {}, collider = { friction = 1 },
      joint = { type = "wheel", to = car, frequency = 6, motor_speed = 10, max_force = 1500 } })
  end
  t.step(240)
  t.near(car.body.vx, 80, 0.5)
  t.near(wheels[1].transform.x - car.transform.x, -18, 0.05)
  t.ok(wheels[1].joint.position < -0.1 and wheels[1].joint.position > -2)
end)

test("a drag draws a body to its point, with no more than its force", function(t)
  local free = bob(0, 0, { type = "drag" })
  local weak = bob(0, 50, { type = "drag", max_force = 10 })
  t.step(60)
  t.ok(free.body.asleep)
  free.joint.to_x, weak.joint.to_x = 300, 300
  t.step(60)
  t.near(free.transform.x, 300, 0.01)
  t.near(weak.body.vx, 10, 0.01)
end)

test("a joint breaks past its force, says so once, and can be mended", function(t)
  load(t)
  local forces = {}
  local e = build.ball(0, 50, 2, build.spy({ body = {},
    joint = { type = "rope", to_x = 0, to_y = 0, break_force = 1000 } },
    { on_joint_break = function(_, force) table.insert(forces, force) end }))
  t.step(60)
  e.body.mass = 2
  t.step(60)
  t.equal(e.joint.broken, false)
  e.body.mass = 4
  t.step(20)
  t.ok(e.joint.broken and #forces == 1 and forces[1] > 1000 and e.transform.y > 55)
  e.joint.break_force, e.joint.broken = 0, false
  t.step(60)
  t.near(e.transform.y, 50, 0.1)
end)

test("a chain from data hangs together, and falls when a link is destroyed", function(t)
  local entities = {}
  for i = 1, 20 do
    entities[i] = { name = "link" .. i, transform = { x = i * 10 - 5 },
      collider = { shape = "capsule", width = 12, height = 3 },
      body = { drag = 2 }, joint = { anchor_x = -5, to = i > 1 and { ["$entity"] = "link" .. i - 1 } or nil } }
  end
  t.load({ gravity = { 0, 320 }, entities = entities })
  local last = world.find("link20")
  t.step_until(function() return last.body.asleep end, 1500)
  t.near(last.transform.y, 195, 1.5)
  world.find("link10"):destroy()
  t.step(60)
  t.ok(last.transform.y > 250 and world.find("link11").joint.broken)
  t.near(world.find("link9").transform.y, 85, 1)
end)

test("what hangs from something follows it, however that is moved", function(t)
  load(t)
  local hooks = { world.spawn({}), world.spawn({ body = { type = "kinematic" } }),
    world.spawn({ character = { top_down = true } }) }
  local loads = {}
  for i, hook in ipairs(hooks) do loads[i] = bob(0, 0, { to = hook }); loads[i].collider.trigger = true end
  t.step(60)
  hooks[1]:tween(hooks[1].transform, { x = 100 }, 2)
  hooks[2].body.vx, hooks[3].character.vx = 50, 50
  t.step(60)
  for _, e in ipairs(loads) do
    t.near(e.transform.x, 50, 1)
    t.near(e.body.vx, 50, 1)
  end
end)

test("slow motion and its end jolt neither a chain nor a stack", function(t)
  for _, scale in ipairs({ 0.25, 0.01 }) do
    t.load({ gravity = { 0, 900 } })
    build.box(100, 8, 100, 16)
    local all, last = {}, nil
    for i = 1, 5 do
      last = build.box(0, i * 10 - 5, 3, 10, { body = { can_sleep = false }, joint = { anchor_y = -5, to = last } })
      table.insert(all, last)
      table.insert(all, build.box(100, 8 - i * 16, 16, 16, { body = { can_sleep = false } }))
    end
    t.step(120)
    for tick = 1, 20 do
      game.time_scale = tick <= 10 and scale or 1
      t.step()
      t.near(all[1].joint.force, 4500, 500)
      for _, e in ipairs(all) do t.near(e.body.vy, 0, 1) end
    end
  end
end)

test("a small body welded on a long arm gains no energy", function(t)
  for _, collider in ipairs({ { width = 4, height = 4 }, false }) do
    t.load({ gravity = { 0, 900 } })
    local a = world.spawn({ body = {}, collider = collider })
    local b = build.box(80, 0, 16, 16, { body = {}, joint = { type = "weld", to = a } })
    build.box(80, 200, 16, 16)
    for _ = 1, 240 do
      t.step()
      local moving = (a.body.vx ^ 2 + a.body.vy ^ 2 + b.body.vx ^ 2 + b.body.vy ^ 2) / 2
      t.ok(moving < 900 * (a.transform.y + b.transform.y) * 1.02 + 100)
    end
  end
end)

test("a sleeper wakes when its own anchor moves", function(t)
  load(t)
  local e = bob(0, 0, { anchor_y = -20 })
  t.step(90)
  t.ok(e.body.asleep)
  e.transform.scale_y = -1
  t.step(10)
  t.ok(e.transform.y < -30)
end)

test("limits that cross are an error", function(t)
  load(t)
  t.fails(function() bob(0, 0, { min = 2, max = 1 }) end, "joint.min is 2, which is above its max of 1")
end)
