local build = require("lib.build")

local SHAPES = {
  box = { width = 10, height = 14 },
  circle = { shape = "circle", radius = 7 },
  capsule = { shape = "capsule", width = 10, height = 14 },
  polygon = { shape = "polygon", points = { -5, -5, 0, -7, 5, -5, 5, 7, -5, 7 } },
}

local function hero(x, y, shape, more)
  return world.spawn({ transform = { x = x, y = y }, collider = SHAPES[shape or "box"], character = {} }, more)
end

local function load(t) t.load({ gravity = { 0, 900 } }) end

for shape in pairs(SHAPES) do
  test("a " .. shape .. " crosses 200 tiles, then slides down a tiled wall, with no snag", function(t)
    load(t)
    local rows = { ("."):rep(202) .. "#", ("#"):rep(200) .. "..#" }
    for row = 3, 60 do rows[row] = rows[1] end
    build.map(rows)
    local e = hero(8, 9, shape)
    for tick = 1, 1190 do
      e.character.vx = 160
      t.step()
      t.near(e.transform.x, 8 + tick * 160 / 60)
      t.ok(e.character.on_floor and math.abs(e.transform.y - 9) < 1e-9)
    end
    t.step_until(function() return e.character.on_wall end)
    for _ = 1, 50 do
      local before = e.character.vy
      e.character.vx = 160
      t.step()
      t.near(e.character.vy, before + 15)
      t.equal({ e.character.on_floor, e.character.wall_normal_x }, { false, -1 })
    end
  end)

  test("a " .. shape .. " stands on slopes, walks down them and creeps up them", function(t)
    for _, degrees in ipairs({ 30, 45, -45 }) do
      load(t)
      build.box(0, 0, 2000, 20, { transform = { rotation = degrees .. "deg" } })
      local e = hero(0, -40, shape)
      t.step(60)
      local x, y = e.transform.x, e.transform.y
      t.step(120)
      t.near(e.transform.x, x, 1e-9)
      t.near(e.transform.y, y, 1e-9)
      for _, vx in ipairs({ 150, -0.5, 0.5, -150 }) do
        for _ = 1, 60 do
          e.character.vx = vx
          t.step()
          t.ok(e.character.on_floor)
          t.near(e.transform.y - y, (e.transform.x - x) * math.tan(math.rad(degrees)), 2e-3)
        end
        x, y = x + vx, e.transform.y
        t.near(e.transform.x, x, 1e-6)
      end
    end
  end)

  test("a " .. shape .. " keeps to the floor over a hill of tiles", function(t)
    for _, speed in ipairs({ 17, 120, 333, -120 }) do
      load(t)
      build.map({ "...../###L/L....", "..../#######L...", ".../#########L..", "################" })
      local e = hero(speed > 0 and 16 or 248, 41, shape)
      t.step()
      for _ = 1, 230 / math.abs(speed) * 60 // 1 do
        local x = e.transform.x
        e.character.vx = speed
        t.step()
        t.ok(e.character.on_floor, "at x = " .. x)
        t.near(e.transform.x - x, speed / 60, 1e-6, "at x = " .. x)
        t.equal(physics.overlap_circle(e.transform.x, e.transform.y, 4.99, { exclude = e }), {})
      end
    end
  end)
end

for shape in pairs(SHAPES) do
  test("a " .. shape .. " that falls exactly onto a corner never jumps sideways", function(t)
    for _, offset in ipairs({ -0.01, -1e-4, -1e-9, 0, 1e-9, 1e-4, 0.01, 1 }) do
      load(t)
      build.map({ "", "", ".#" })
      local start = (shape == "circle" and 9 or 11) + offset
      local e = hero(start, 0, shape)
      for _ = 1, 30 do
        local x, fall = e.transform.x, e.character.vy / 60 + 0.25
        t.step()
        -- A round one slides off, and no faster than it falls.
        t.near(e.transform.x, x, (shape == "circle" or shape == "capsule") and fall or 1e-3 / 30)
      end
      t.ok(e.transform.y > 60 or math.abs(e.transform.y - 25) < 1e-9)
    end
  end)

  test("an idle " .. shape .. " keeps its place on a platform that reverses", function(t)
    for _, how in ipairs({ "velocity", "transform" }) do
      for _, one_way in ipairs({ false, true }) do
        load(t)
        local e = hero(3, -11, shape)
        local platform = build.box(0, 0, 40, 8, { collider = { one_way = one_way }, body = { type = "kinematic" } })
        t.step()
        for _, v in ipairs({ { 90, 0 }, { -90, 0 }, { 0, 400 }, { 0, -400 }, { 70, 70 } }) do
          for _ = 1, 30 do
            if how == "velocity" then
              platform.body.vx, platform.body.vy = v[1], v[2]
            else
              platform.transform.x = platform.transform.x + v[1] / 60
              platform.transform.y = platform.transform.y + v[2] / 60
            end
            t.step()
            t.equal(e.character.floor, platform)
            t.near(e.transform.x - platform.transform.x, 3)
            t.near(e.transform.y - platform.transform.y, -11)
          end
        end
      end
    end
  end)

  test("a " .. shape .. " walks up and down stairs that are low enough, on the floor throughout", function(t)
    for _, speed in ipairs({ 11, 70, 240 }) do
      load(t)
      for i = 0, 4 do build.box(200 + i * 20, 8 - i * 4, 400, 16) end
      build.box(400, -10.5, 400, 20) -- Half a pixel too high.
      build.box(-200, 8, 400, 16)
      local e = hero(-20, -7, shape, { character = { step_height = 4, snap_distance = 4 } })
      t.step()
      for _, way in ipairs({ 1, -1 }) do
        for _ = 1, 260 / speed * 60 // 1 do
          e.character.vx = speed * way
          t.step()
          t.ok(e.character.on_floor, "at x = " .. e.transform.x)
          t.equal(physics.overlap_circle(e.transform.x, e.transform.y, 4.99, { exclude = e }), {})
        end
        t.near(e.transform.y, way > 0 and -23 or -7, 1e-6)
        t.ok(way > 0 and e.character.on_wall and e.transform.x > 190 or e.transform.x < -20)
      end
    end
  end)

  test("a top-down " .. shape .. " slides along walls, stops in corners and never falls", function(t)
    load(t)
    build.map({ "######", "#....#", "#....#", "######" })
    local e = hero(30, 30, shape, { character = { top_down = true } })
    t.step(30)
    t.equal(e.transform.y, 30)
    for tick = 1, 90 do
      e.character.vx, e.character.vy = 60, 60
      t.step()
      if tick == 20 then
        t.near(e.transform.x, 50)
        t.equal({ e.character.on_floor, e.character.on_wall, e.character.wall_normal_y }, { false, true, -1 })
      end
    end
    t.near(e.transform.x, shape == "circle" and 73 or 75)
    t.near(e.transform.y, 41)
  end)

  test("a " .. shape .. " hears once that it is crushed, and only when there is no way out", function(t)
    for _, press in ipairs({ { 0, -30, 0, 40 }, { 0, -30, 0, 3000 }, { -60, -8, 90, 0 },
      { 0, 7, 0, -50, lift = true } }) do
      load(t)
      build.box(0, press.lift and -50 or 8, 400, 16)
      build.box(40, 0, 16, 200)
      local crushers = {}
      local e = hero(0, -7, shape, build.spy({}, { on_crushed = function(_, other) table.insert(crushers, other) end }))
      local ram = build.box(press[1], press[2], 40, 14, { body = { type = "kinematic", vx = press[3], vy = press[4] } })
      t.step_until(function() return e.character.crushed end, 120)
      local gap = press[3] == 0 and math.abs(ram.transform.y - (press.lift and -42 or 0)) - 7 or 12 - ram.transform.x
      t.ok(gap < 14 and (gap > 8 or press[4] == 3000), "at a gap of " .. gap)
      t.step()
      t.equal(crushers, { ram })
    end
  end)
end

test("a conveyor carries a character, which walks relative to it", function(t)
  load(t)
  build.box(0, 8, 1000, 16, { collider = { surface_speed = 30 } })
  local idle, walker = hero(0, -7), hero(-100, -7)
  t.step()
  for _ = 1, 60 do
    walker.character.vx = -30
    t.step()
  end
  t.near(idle.transform.x, 30)
  t.near(walker.transform.x, -100)
end)

test("a kinematic body pushes a character, however fast, but never into a wall", function(t)
  load(t)
  build.map({ ("."):rep(40) .. "#", ("#"):rep(41) })
  local e = hero(100, 9)
  local ram = build.box(0, 8, 2, 14, { body = { type = "kinematic", vx = 3000 } })
  t.step(6)
  t.near(e.transform.x, ram.transform.x + 6)
  t.step(20)
  t.near(e.transform.x, 635)
end)

test("a character jumps up through one-way floors, and drops through on request", function(t)
  load(t)
  build.map({ "===", "", "", "###" })
  local e = hero(24, 41, "box", { character = { vy = -350 } })
  t.step(60)
  t.near(e.transform.y, -7)
  for _ = 1, 2 do
    e.character:drop_through()
    t.step(60)
    t.near(e.transform.y, 41)
  end
end)

test("a ceiling stops a jump, and a steep slope cannot be climbed", function(t)
  load(t)
  build.map({ "###", "", "", ("#"):rep(20) })
  build.box(200, 48, 100, 4, { transform = { rotation = "-65deg" } })
  local e = hero(24, 41, "box", { character = { vy = -400 } })
  t.step_until(function() return e.character.on_ceiling end, 10)
  t.near(e.transform.y, 23)
  t.equal(e.character.vy, 0)
  for _ = 1, 200 do
    e.character.vx = 100
    t.step()
  end
  t.near(e.transform.y, 41)
  t.ok(e.character.on_wall)
end)

test("a character shoves a light crate, and not a heavy one or one against a wall", function(t)
  for _, mass in ipairs({ 1, 50 }) do
    load(t)
    build.map({ ("."):rep(12) .. "#", ("#"):rep(13) })
    local crate = build.box(40, 8, 16, 16, { body = { mass = mass, fixed_rotation = true } })
    local e = hero(16, 9)
    for _ = 1, 300 do
      e.character.vx = 60
      t.step()
    end
    t.near(crate.transform.x, mass == 1 and 184 or 40, 0.2)
    t.near(e.transform.x, crate.transform.x - 13, 0.1)
  end
end)

test("a character steps over a lip of half a pixel, and no more", function(t)
  for lip, passes in pairs({ [0.003] = true, [0.4] = true, [0.7] = false }) do
    load(t)
    build.box(0, 8, 100, 16)
    build.box(100, 8 - lip, 100, 16)
    local e = hero(20, -7)
    for _ = 1, 60 do
      e.character.vx = 60
      t.step()
      t.ok(e.character.on_floor)
    end
    t.near(e.transform.x, passes and 80 or 45)
  end
end)

test("a fast character does not tunnel, and one that starts in a wall gets out", function(t)
  build.box(300, 0, 1, 100)
  build.map({ "###" }, { transform = { y = 200 } })
  local fast, stuck = hero(0, 0, "box", { character = { vx = 90000 } }), hero(24, 198)
  t.step(2)
  t.near(fast.transform.x, 294.5)
  t.near(stuck.transform.y, 193)
end)

test("a lift carries a character with another, or a crate, on its head", function(t)
  for _, rider in ipairs({ { character = {} }, { body = {} } }) do
    load(t)
    local top = build.box(0, -24, 8, 16, rider)
    local lift = build.box(0, 8, 400, 16, { body = { type = "kinematic" } })
    local e = build.box(0, -8, 8, 16, { character = {} })
    t.step(10)
    lift.body.vy = -200
    for _ = 1, 60 do
      t.step()
      t.equal(e.character.crushed, false)
      t.near(e.transform.y - lift.transform.y, -16)
      t.ok(top.transform.y - e.transform.y < -12)
    end
  end
end)

test("a character that is pushed into a loose crate is not crushed", function(t)
  load(t)
  build.box(0, 8, 1000, 16)
  local e, crate = hero(0, -7), build.box(20, -4, 8, 8, { body = {} })
  build.box(-20, -9, 16, 16, { body = { type = "kinematic", vx = 60 } })
  for _ = 1, 90 do
    t.step()
    t.equal(e.character.crushed, false)
  end
  t.near(crate.transform.x - e.transform.x, 9, 2)
end)

test("round characters climb stairs that are narrower than they are", function(t)
  for _, collider in ipairs({ { shape = "capsule", width = 10, height = 20 }, { shape = "circle", radius = 10 } }) do
    for _, speed in ipairs({ 5, 20, 200, 300, 400 }) do
      for _, tread in ipairs({ 4, 6 }) do
        load(t)
        for i = 0, 8 do build.box(i == 0 and 0 or 220 + i * tread, 8 - i * 4, 400, 16) end
        local e = build.thing(0, -10, collider, { character = { step_height = 4 } })
        t.step_until(function()
          e.character.vx = speed
          return e.transform.x > 90
        end, 120 / speed * 60 // 1 + 10)
      end
    end
  end
end)

test("a character's triggers do not stop it", function(t)
  t.load({})
  build.box(50, 0, 20, 100)
  local e = build.box(0, 0, 10, 10, { character = { top_down = true, vx = 60 },
    children = { { collider = { width = 40, trigger = true } } } })
  t.step(60)
  t.near(e.transform.x, 35, 1e-9)
end)
