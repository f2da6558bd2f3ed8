local build = require("lib.build")

-- A stack of three that has fallen asleep on `floor`.
local function stack(t, make_floor)
  t.load({ gravity = { 0, 900 } })
  local s = { floor = make_floor and make_floor() or build.box(0, 8, 64, 16) }
  for i = 1, 3 do s[i] = build.box(8, 8 - 16 * i, 12, 16, { body = {} }) end
  t.step(90)
  for _, e in ipairs(s) do t.ok(e.body.asleep) end
  return s
end

local function kinematic() return build.box(0, 8, 64, 16, { body = { type = "kinematic" } }) end

local DISTURBANCES = {
  ["a written velocity"] = { function(s) s[3].body.vx = 200 end },
  ["an impulse"] = { function(s) s[3].body:apply_impulse(200, 0) end },
  ["a force"] = { function(s) s[3].body:apply_force(12000, 0) end },
  ["a torque"] = { function(s) s[3].body:apply_torque(2e5) end },
  ["a written transform"] = { function(s) s[1].transform.x = 200 end },
  ["a resized collider"] = { function(s) s[1].collider.height = 4 end },
  ["a collider made a trigger"] = { function(s) s[2].collider.trigger = true end },
  ["a destroyed body"] = { function(s) s[1]:destroy() end },
  ["a removed collider"] = { function(s) s[1]:remove("collider") end },
  ["a changed gravity scale"] = { function(s) s[3].body.gravity_scale = -1 end },
  ["changed gravity"] = { function() physics.gravity(900, 0) end },
  ["a thrown ball"] = { function() build.ball(-30, -42, 4, { body = { vx = 600 } }) end },
  ["a new static collider"] = { function() build.box(2, -40, 16, 8) end },
  ["a new joint"] = { function(s) world.spawn({ joint = { type = "drag", body = s[3], to_x = 90, to_y = -90 } }) end },
  ["a destroyed floor"] = { function(s) s.floor:destroy() end },
  ["a moved floor"] = { function(s) s.floor.transform.y = 50 end },
  ["a floor on another layer"] = { function(s) s.floor.collider.ignore = { "default" } end },
  ["a floor made a conveyor"] = { function(s) s.floor.collider.surface_speed = 20 end },
  ["a floor given a body"] = { function(s) s.floor:add("body", {}) end },
  ["a removed tile"] = { function(s) s.floor.tilemap:set(0, 0, ".") end, function() return build.map({ "###" }) end },
  ["a platform that starts"] = { function(s) s.floor.body.vy = 20 end, kinematic },
  ["a platform that turns"] = { function(s) s.floor.body.angular_velocity = 0.5 end, kinematic },
  ["a teleported platform"] = { function(s) s.floor:teleport(500, 0) end, kinematic },
  ["a character that walks from under"] = { function(s) s.floor.character.vy = 50 end,
    function() return build.box(0, 8, 64, 16, { character = { top_down = true } }) end },
  ["a character that shoves"] = { function()
    build.box(-8, -40, 10, 10, { character = { top_down = true, vx = 60 } })
  end },
}

for name, case in pairs(DISTURBANCES) do
  test("a stack wakes for " .. name, function(t)
    local s = stack(t, case[2])
    local x, y = s[3].transform.x, s[3].transform.y
    case[1](s)
    t.step(25)
    t.ok(math.abs(s[3].transform.x - x) + math.abs(s[3].transform.y - y) > 2)
  end)
end

test("a sleeper stays exactly where it is, while others move", function(t)
  local s = stack(t)
  local y = s[3].transform.y
  build.ball(-20, -50, 4, { body = {}, collider = { restitution = 1 } })
  build.box(-100, -24, 8, 8, { collider = { trigger = true }, body = { type = "kinematic", vx = 100 } })
  for _ = 1, 120 do
    t.step()
    t.ok(s[3].body.asleep and s[3].transform.y == y)
  end
end)

test("an island sleeps only when all of it may", function(t)
  local s = stack(t)
  s[1].body.can_sleep = false
  t.step(120)
  t.equal(s[3].body.asleep, false)
end)

test("a body that drifts slowly in the open does not sleep", function(t)
  local e = build.ball(0, 0, 4, { body = { vx = 0.01 } })
  t.step(600)
  t.near(e.transform.x, 0.1)
end)

test("sleeping and waking end no contact, and a sleeper hears of what changes", function(t)
  t.load({ gravity = { 0, 900 } })
  local heard = {}
  local floor = build.box(0, 8, 64, 16)
  local zone = build.box(0, 0, 64, 64, { collider = { trigger = true } })
  local e = build.box(0, -8, 16, 16, build.spy(
    { body = {}, children = { { transform = { y = -4 }, collider = { width = 4, height = 4 } } } },
    { any = function(_, name) heard[#heard + 1] = name:match("^on_.*") end }))
  for _ = 1, 3 do
    t.step(60)
    t.ok(e.body.asleep)
    e.body:wake()
  end
  t.step(60)
  zone:destroy()
  t.step(60)
  build.box(-30, -8, 4, 4, { collider = { trigger = true }, body = { type = "kinematic", vx = 100 } })
  t.step(60)
  floor:destroy()
  t.step()
  t.equal(heard, { "on_collision_enter", "on_trigger_enter", "on_trigger_exit", "on_trigger_enter", "on_trigger_exit",
    "on_collision_exit" })
end)
