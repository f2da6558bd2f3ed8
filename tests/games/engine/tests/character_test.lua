local build = require("lib.build")

local SHAPES = { box = { width = 10, height = 14 }, circle = { shape = "circle", radius = 7 } }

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

test("a character that falls exactly onto a corner never jumps sideways", function(t)
  for _, offset in ipairs({ -0.01, -1e-4, -1e-9, 0, 1e-9, 1e-4, 0.01, 1 }) do
    load(t)
    build.map({ "", "", ".#" })
    local e = hero(11 + offset, 0)
    t.step(30)
    t.near(e.transform.x, 11 + offset, 1e-3)
    t.ok(e.transform.y > 60 or math.abs(e.transform.y - 25) < 1e-9)
  end
end)

test("an idle rider keeps its place on a platform that reverses", function(t)
  for _, how in ipairs({ "velocity", "transform" }) do
    for _, one_way in ipairs({ false, true }) do
      load(t)
      local e = hero(3, -11)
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
